package decant.run.schema;

import decant.run.LockHeld;
import decant.run.RunOptions;
import decant.run.ledger.Recovery;
import decant.run.read.Stores;
import decant.run.work.Crew;
import decant.run.work.Retry;
import decant.store.Constraint;
import decant.store.Constraints;
import decant.store.Definable;
import decant.store.Target;
import decant.value.DecantException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works on the schemas of many tables side by side, with few round trips and commits. */
public final class SchemaCrew implements AutoCloseable {
    /** A transaction holds a lock on each of its tables, and a server has only so many. */
    private static final int MOST_TABLES = 25;

    private final Crew crew;

    public SchemaCrew(RunOptions options) {
        this.crew = new Crew(options);
    }

    /** Takes the run lock, or throws {@link LockHeld} if a run has the database. */
    public static Target.RunLock lock(Stores stores, String database) {
        return Recovery.acquire(stores.target(database), database);
    }

    /** Whether the options ask for a whole, real run. */
    public boolean isWhole() {
        return !crew.options.isDryRun()
                && !crew.options.partial()
                && crew.options.chosen().isEmpty();
    }

    public void notice(String message) {
        crew.options.listener().noticed(message);
    }

    public <T> void forEach(Collection<T> things, Consumer<T> work) {
        crew.forEach(things, work);
    }

    /** Deals the things out in turn, so that the first and largest go to different workers. */
    public <T> void inHands(List<T> things, boolean sideBySide, Consumer<List<T>> work) {
        int count = Math.max(sideBySide ? crew.options.workers() : 1, 1 + things.size() / MOST_TABLES);
        Map<Integer, List<T>> hands = new LinkedHashMap<>();
        for (int i = 0; i < things.size(); i++) {
            hands.computeIfAbsent(i % count, hand -> new ArrayList<>()).add(things.get(i));
        }
        if (sideBySide) {
            crew.forEach(hands.values(), work);
        } else {
            hands.values().forEach(work);
        }
    }

    /** Adds those that are missing, checks the foreign keys, and says what is wrong with each that has failed. */
    public Map<Constraint, String> build(Target target, List<Constraint> wanted) {
        Constraints constraints = ((Definable) target).constraints();
        Map<Constraint, String> failures = new ConcurrentHashMap<>();
        List<Constraint> missing = Retry.briefly(() -> constraints.missing(wanted));
        for (boolean keys : List.of(false, true)) {
            // A foreign key locks both its tables, so adding two at once could deadlock. It takes no time.
            byTable(
                    missing.stream().filter(one -> (one.kind() == Constraint.Kind.FOREIGN_KEY) == keys),
                    !keys && target.writesInParallel(),
                    failures,
                    (some, again) -> {
                        List<Constraint> left = again ? constraints.missing(some) : some;
                        if (!left.isEmpty()) {
                            constraints.alter(
                                    left.stream().map(Constraint::create).toList());
                        }
                    });
        }
        byTable(
                wanted.stream().filter(one -> !one.check().isEmpty() && !failures.containsKey(one)),
                true,
                failures,
                (some, again) -> {
                    if (!constraints.hold(some)) {
                        throw new DecantException("some rows have no parent, so it guards only new writes");
                    }
                });
        Map<Constraint, String> inOrder = new LinkedHashMap<>();
        wanted.stream()
                .filter(failures::containsKey)
                .forEach(one -> inOrder.put(one, String.valueOf(failures.get(one))));
        return inOrder;
    }

    @Override
    public void close() {
        crew.close();
    }

    private interface Step {
        /** @param again whether an earlier try may have done a part of it */
        void on(List<Constraint> some, boolean again);
    }

    /** Tries many at once, and if that fails each by itself, to learn which is at fault. */
    private void byTable(Stream<Constraint> all, boolean sideBySide, Map<Constraint, String> failures, Step step) {
        Map<String, List<Constraint>> tables =
                all.collect(Collectors.groupingBy(Constraint::table, LinkedHashMap::new, Collectors.toList()));
        inHands(List.copyOf(tables.values()), sideBySide, hand -> {
            List<Constraint> some = hand.stream().flatMap(List::stream).toList();
            try {
                step.on(some, false);
            } catch (DecantException together) {
                for (Constraint one : some) {
                    try {
                        Retry.briefly(() -> {
                            step.on(List.of(one), true);
                            return true;
                        });
                    } catch (DecantException e) {
                        if (Retry.mayPass(e)) {
                            throw e;
                        }
                        failures.put(one, reason(e));
                    }
                }
            }
        });
    }

    /** MySQL names the duplicate, which is a row's value. */
    private static String reason(DecantException error) {
        return String.valueOf(error.getMessage())
                .replaceFirst("(?s)Duplicate entry .* for key", "Duplicate entry for key");
    }
}
