package decant.run.follow;

import static java.util.Objects.requireNonNull;

import decant.mapping.Relation;
import decant.run.ledger.Books;
import decant.run.ledger.Desk;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.run.verify.Proof;
import decant.store.ChangeLog;
import decant.store.Column;
import decant.store.Ledger;
import decant.store.Store;
import decant.store.Table;
import decant.value.Fingerprint;
import decant.value.Key;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One source's log, the migrations that follow it, and how far they have got. */
final class Trail implements AutoCloseable {

    private static final int EVENTS_AT_ONCE = 10_000;
    /** Their keys, at some 100 bytes each, take a fifth of the heap. */
    private static final long MOST_CHANGES =
            Math.min(1_000_000, Runtime.getRuntime().maxMemory() / 500);

    private static final Duration OLD = Duration.ofSeconds(2);

    /** @param oldest when the first of the changes was made */
    record Step(int changes, @Nullable Instant oldest) {}

    final String database;
    final List<Plan> plans;
    /** Those with changes that the log gives no keys for. */
    final Set<Plan> stale = new HashSet<>();

    private final Plans project;
    private final Function<Plan, Desk> desks;
    private final ChangeLog log;
    private final List<Route> routes;
    private final Map<String, ChangeLog.Watched> watched = new TreeMap<>();
    private final String reader;
    private final String layout;
    private final Map<Plan, Set<Key>> unsaved = new HashMap<>();

    private String position = "";
    private String saved = "";
    private ChangeLog.@Nullable Tail tail;

    Trail(Plans project, String database, List<Plan> plans, Function<Plan, Desk> desks) {
        this.project = project;
        this.database = database;
        this.plans = plans;
        this.desks = desks;
        this.log = requireNonNull(project.stores().changeLog(database));
        this.routes = plans.stream()
                .flatMap(plan -> Route.of(plan, project, log).stream())
                .toList();
        for (Route route : routes) {
            watched.merge(
                    route.table().name(),
                    new ChangeLog.Watched(route.table(), route.columns()),
                    (one, other) -> new ChangeLog.Watched(
                            one.table(),
                            Stream.concat(one.columns().stream(), other.columns().stream())
                                    .distinct()
                                    .toList()));
        }
        this.layout = layout(ChangeLog.Watched::table);
        this.reader = Readers.enrol(desks.apply(plans.get(0)), database);
        plans.stream()
                .map(desks)
                .distinct()
                .forEach(desk -> desk.write(transaction -> {
                    transaction
                            .ledger()
                            .open(plans.stream()
                                    .filter(plan -> desks.apply(plan) == desk)
                                    .map(plan -> Proof.account(plan.name))
                                    .toList());
                    desk.books.read(transaction.ledger());
                }));
    }

    /** Takes up the stored position or, saying why, a new one, before which every row has to be read. */
    @Nullable
    String resume() {
        Set<String> positions = new HashSet<>();
        String why = null;
        for (Plan plan : plans) {
            Key fact = desks.apply(plan).books.fact(plan.name, Books.LOG_POSITION);
            List<@Nullable Object> stored = fact == null ? List.of() : fact.values();
            if (stored.isEmpty()) {
                why = "'" + plan.name + "' has no position yet";
            } else if (!layout.equals(stored.get(1))) {
                why = "the tables that are followed have changed";
            } else if (positions.add(String.valueOf(stored.get(0))) && positions.size() > 1) {
                why = "its migrations have different positions";
            } else if (plan.signature() == null || !version(plan).equals(stored.get(2))) {
                stale.add(plan);
            }
        }
        if (why == null) {
            position = positions.iterator().next();
            if (log.holds(reader, tables(), position)) {
                return null;
            }
            why = "the stored position has expired";
        }
        stale.addAll(plans);
        position = log.begin(reader, tables());
        save();
        return "Reading all of '%s' before %s, as %s.".formatted(database, log.name(), why);
    }

    /** Whether the tables are still as they were planned, and the log still has their changes. */
    boolean isCurrent() {
        Store store = project.stores().store(database);
        return layout.equals(layout(each ->
                        store.describe(new Relation.Named(database, each.table().name()))))
                && log.holds(reader, tables(), position);
    }

    /** Has the next changes applied. Old ones are taken many at a time, as their rows then lie closer together. */
    Step advance(Consumer<Map<Plan, Touched>> apply) {
        Map<Plan, Touched> touched = new HashMap<>();
        ChangeLog.Changes last = gather(touched);
        Instant oldest = last.oldest();
        int changes = last.events().size();
        while (changes < MOST_CHANGES
                && last.oldest() != null
                && last.oldest().plus(OLD).isBefore(Instant.now())) {
            last = gather(touched);
            changes += last.events().size();
        }
        apply.accept(touched);
        touched.forEach((plan, some) -> {
            Set<Key> earlier = unsaved.putIfAbsent(plan, some.keys);
            if (earlier != null) {
                earlier.addAll(some.keys);
            }
        });
        position = last.position();
        return new Step(changes, oldest);
    }

    BooleanSupplier mark() {
        return tail().mark();
    }

    /** Stores the position, which only ever moves past rows that are committed. */
    void save() {
        String state = position + stale.stream().map(plan -> plan.name).sorted().toList();
        if (state.equals(saved) && unsaved.isEmpty()) {
            return;
        }
        record((plan, ledger) -> {
            Proof proof = new Proof(desks.apply(plan), plan);
            if (stale.contains(plan)) {
                proof.drop(ledger);
            } else if (unsaved.containsKey(plan)) {
                proof.add(ledger, unsaved.get(plan));
            }
            return Key.of(position, layout, stale.contains(plan) ? "" : version(plan));
        });
        unsaved.clear();
        saved = state;
        if (tail != null) {
            tail.done(position);
        }
    }

    @Override
    public void close() {
        if (tail != null) {
            tail.close();
            tail = null;
        }
    }

    private ChangeLog.Changes gather(Map<Plan, Touched> touched) {
        ChangeLog.Changes changes = tail().next(EVENTS_AT_ONCE);
        Map<String, List<ChangeLog.Event>> byTable =
                changes.events().stream().collect(Collectors.groupingBy(ChangeLog.Event::table));
        for (Route route : routes) {
            List<ChangeLog.Event> events = byTable.get(route.table().name());
            List<Column> given =
                    requireNonNull(watched.get(route.table().name())).columns();
            if (events != null
                    && !route.touch(events, given, touched.computeIfAbsent(route.plan(), absent -> new Touched()))) {
                stale.add(route.plan());
            }
        }
        return changes;
    }

    private void record(BiFunction<Plan, Ledger, Key> state) {
        plans.stream()
                .collect(Collectors.groupingBy(desks))
                .forEach((desk, alike) -> desk.write(transaction -> {
                    Ledger ledger = transaction.ledger();
                    alike.forEach(plan ->
                            desk.books.put(ledger, plan.name, Map.of(Books.LOG_POSITION, state.apply(plan, ledger))));
                }));
    }

    private ChangeLog.Tail tail() {
        if (tail == null) {
            tail = log.open(reader, tables(), position);
        }
        return tail;
    }

    private List<ChangeLog.Watched> tables() {
        return List.copyOf(watched.values());
    }

    private static String version(Plan plan) {
        return String.valueOf(plan.signature());
    }

    /** A collection's fields are only a sample, and no part of it. */
    private String layout(Function<ChangeLog.Watched, Table> describe) {
        List<@Nullable Object> parts = new ArrayList<>(List.of(project.identity(database)));
        for (ChangeLog.Watched each : watched.values()) {
            parts.add(each.table().name() + Column.names(each.columns()) + log.generation(each.table()));
            if (!each.table().is(Table.Trait.DOCUMENTS)) {
                Table table = describe.apply(each);
                table.columns().forEach(column -> parts.add(column.name() + " " + column.declared()));
                table.foreignKeys().forEach(key -> parts.add(key.parent() + key.onDelete() + key.onUpdate()));
            }
        }
        return Long.toHexString(Fingerprint.of(parts));
    }
}
