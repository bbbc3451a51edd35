package decant.run.command;

import static java.util.Objects.requireNonNull;

import decant.mapping.Migration;
import decant.run.LockHeld;
import decant.run.RunOptions;
import decant.run.RunResult;
import decant.run.TableResult;
import decant.run.check.Checks;
import decant.run.ledger.Desk;
import decant.run.map.Item;
import decant.run.plan.Order;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.run.statement.RunContext;
import decant.run.work.Crew;
import decant.run.work.Scheduler;
import decant.value.DecantException;
import decant.value.Mistake;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One run: plans the chosen migrations, takes each target's lock, loads in dependency order, and then deletes. */
public final class Run {
    private final Plans plans;
    private final RunOptions options;
    private final Crew crew;
    private final Order order;
    private final Outcomes outcomes;
    private final Seats seats;
    private final Map<String, Load> loads = new ConcurrentHashMap<>();

    private Run(Plans given, RunOptions options, Crew crew) {
        RunContext context = new RunContext(options.changes());
        this.plans = given.withStatements(context::plan);
        this.options = options;
        this.crew = crew;
        this.seats = new Seats(crew, context);
        List<Migration> chosen = plans.choose(options.chosen());
        if (options.keys() != null && (chosen.size() != 1 || options.sliced())) {
            throw new Mistake("keys belong to one migration, and do not go with a slice. Name it with --only.");
        }
        this.order = plans.prepare(chosen, crew);
        this.outcomes = new Outcomes(options, order.sorted(chosen));
    }

    public static RunResult execute(Plans plans, RunOptions options) {
        Instant started = Instant.now();
        try (Crew crew = new Crew(options)) {
            Run run = new Run(plans, options, crew);
            try (Seats seats = run.seats) {
                try {
                    run.prepare();
                    run.write();
                } finally {
                    run.loads.values().forEach(Load::release);
                }
                List<TableResult> results = run.outcomes.results();
                if (!options.isDryRun()) {
                    seats.record(started, results);
                }
                return new RunResult(results, Duration.between(started, Instant.now()));
            }
        }
    }

    /** Checks every migration before the first is written. */
    private void prepare() {
        Map<String, Desk> desks = new TreeMap<>();
        Map<String, Set<Plan>> entering = new HashMap<>();
        for (String name : outcomes.names()) {
            guarded(name, () -> {
                List<Plan> group = order.groupOf(name).stream().map(plans::get).toList();
                Desk desk = desks.computeIfAbsent(
                        plans.migration(name).targetDatabase(), database -> new Desk(plans, order, database));
                group.forEach(plan -> Checks.pass(plan, plans, desk.books));
                entering.computeIfAbsent(desk.books.database, database -> new LinkedHashSet<>())
                        .addAll(group);
            });
        }
        List<String> statements =
                outcomes.names().stream().filter(this::isStatement).toList();
        statements.stream().filter(name -> !outcomes.isSound(name)).findFirst().ifPresent(faulty -> {
            DecantException why = new DecantException("no statement is run, as '" + faulty + "' cannot be.");
            statements.forEach(name -> outcomes.end(name, TableResult.State.BLOCKED, why));
            entering.values().forEach(group -> group.removeIf(Plan::isStatement));
            entering.values().removeIf(Set::isEmpty);
        });
        if (crew.stopping()) {
            return;
        }
        desks.keySet().retainAll(entering.keySet());
        desks.forEach((database, desk) -> seats.take(desk, requireNonNull(entering.get(database))));
    }

    private void write() {
        if (isStrictScript()) {
            // Statements stand or fall together.
            strictly(List.copyOf(outcomes.names()), () -> {
                load();
                echo();
            });
        } else {
            try {
                if (options.defersConstraints() && !options.isDryRun()) {
                    seats.defer(outcomes.names().stream()
                            .filter(outcomes::isSound)
                            .flatMap(name -> order.groupOf(name).stream())
                            .distinct()
                            .map(plans::get)
                            .toList());
                }
                load();
            } finally {
                seats.restoreDeferred();
            }
            echo();
        }
        outcomes.names().forEach(this::announce);
    }

    private void strictly(List<String> members, Runnable work) {
        new Strict(name -> seats.of(plans.migration(name)).desk(), outcomes, members).run(work);
    }

    private boolean isStatement(String name) {
        return plans.migration(name).policy().statement() != null;
    }

    private boolean isStrictScript() {
        return options.isStrict()
                && !seats.isEmpty()
                && outcomes.names().stream().allMatch(this::isStatement);
    }

    private void load() {
        List<Scheduler.Job> jobs = new ArrayList<>();
        for (List<String> group : order.groups()) {
            List<String> members =
                    group.stream().filter(outcomes.names()::contains).toList();
            Set<String> needs = new TreeSet<>();
            Set<String> tables = new HashSet<>();
            for (String name : group) {
                Plan plan = plans.made(name);
                needs.addAll(requireNonNull(order.needs().get(name)));
                (plan == null ? Set.<String>of() : plan.writtenTables())
                        .forEach(table -> tables.add(plans.migration(name).targetDatabase() + "." + table));
            }
            if (!members.isEmpty()) {
                jobs.add(new Scheduler.Job(members, needs, tables, () -> loadGroup(members, needs)));
            }
        }
        new Scheduler(jobs).run(crew, options.isDryRun() || options.isStrict() ? 1 : options.workers());
    }

    private void loadGroup(List<String> members, Set<String> needs) {
        String unfinished = Stream.concat(needs.stream(), members.stream())
                .filter(name -> !outcomes.isSound(name))
                .findFirst()
                .orElse(null);
        if (crew.stopping()) {
            members.forEach(name -> outcomes.end(name, TableResult.State.STOPPED, null));
        } else if (unfinished != null) {
            members.forEach(name -> outcomes.end(
                    name,
                    TableResult.State.BLOCKED,
                    new DecantException("it needs '" + unfinished + "', which did not finish.")));
        } else {
            for (String name : members) {
                Seats.Seat seat = seats.of(plans.migration(name));
                loads.put(name, new Load(seat.desk(), plans.get(name), crew, seat.recovery(), outcomes::tally));
            }
            if (options.isStrict() && !isStrictScript()) {
                guarded(members.get(0), () -> strictly(members, () -> pass(members)));
            } else {
                pass(members);
            }
        }
        if (!isStrictScript()
                && outcomes.names().stream()
                        .noneMatch(name -> plans.migration(name).policy().mode() == Migration.Mode.ECHO)) {
            members.forEach(this::announce);
        }
    }

    private void pass(List<String> members) {
        members.forEach(name -> step(name, Load::open));
        if (members.stream().allMatch(outcomes::isSound)) {
            members.forEach(name -> step(name, Load::read));
        }
        members.stream()
                .filter(name -> !outcomes.isSound(name))
                .findFirst()
                .ifPresent(failed -> members.forEach(name -> outcomes.end(
                        name,
                        TableResult.State.BLOCKED,
                        new DecantException("it needs '" + failed + "', which did not finish."))));
        AtomicBoolean advanced = new AtomicBoolean();
        do {
            advanced.set(false);
            members.forEach(name ->
                    step(name, load -> advanced.compareAndSet(false, load.deservesSecondLook() && load.lookAgain())));
        } while (advanced.get() && members.size() > 1);
        members.forEach(name -> step(name, load -> {
            load.close();
            if (load.stopped()) {
                outcomes.end(name, TableResult.State.STOPPED, null);
            }
        }));
    }

    /** Children first. What is deleted may have been in the way of a rejected row, which then gets another look. */
    private void echo() {
        List<String> echoing = new ArrayList<>(outcomes.names());
        echoing.removeIf(name ->
                !loads.containsKey(name) || !requireNonNull(loads.get(name)).echoes() || crew.stopping());
        Collections.reverse(echoing);
        echoing.forEach(name -> step(name, Load::refuseTooManyDeletes));
        Set<String> changed = new HashSet<>();
        AtomicBoolean removed = new AtomicBoolean(true);
        for (boolean last = false; !last; ) {
            last = !removed.getAndSet(false);
            boolean rejecting = last;
            echoing.forEach(name -> step(name, load -> {
                if (load.removeLeft(rejecting)) {
                    removed.set(true);
                    changed.add(name);
                }
            }));
            if (removed.get()) {
                outcomes.names()
                        .forEach(name -> step(name, load -> {
                            if (load.tally.of(Item.Outcome.REJECTED) > 0 && load.lookAgain()) {
                                changed.add(name);
                            }
                        }));
            }
        }
        outcomes.names().stream().filter(changed::contains).forEach(name -> step(name, Load::runAfterHooks));
    }

    private void announce(String name) {
        if (!outcomes.isAnnounced(name)) {
            step(name, Load::reportLeft);
            outcomes.announce(name);
        }
    }

    /** Does one step of a migration that is still sound. */
    private void step(String name, Consumer<Load> work) {
        Load load = loads.get(name);
        if (load != null && outcomes.isSound(name)) {
            long start = System.nanoTime();
            guarded(name, () -> work.accept(load));
            outcomes.spent(name, Duration.ofNanos(System.nanoTime() - start));
        }
    }

    /** A failure stops its own table, and the others go on. */
    private void guarded(String name, Runnable work) {
        try {
            work.run();
        } catch (LockHeld e) {
            crew.halt();
            throw e;
        } catch (RuntimeException e) {
            // Only the exception's kind is told, as its message may hold row values.
            outcomes.end(
                    name,
                    TableResult.State.FAILED,
                    e instanceof DecantException known
                            ? known
                            : new DecantException(
                                    "it failed unexpectedly with "
                                            + e.getClass().getSimpleName() + ". Run with -v for the details.",
                                    e));
            if (options.failsFast()) {
                crew.halt();
            }
        }
    }
}
