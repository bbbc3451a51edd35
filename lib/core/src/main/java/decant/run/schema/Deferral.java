package decant.run.schema;

import decant.mapping.Migration;
import decant.run.LockHeld;
import decant.run.RunOptions;
import decant.run.ledger.Desk;
import decant.run.ledger.Recovery;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.run.read.Stores;
import decant.run.work.Crew;
import decant.store.Constraint;
import decant.store.Definable;
import decant.store.Ledger;
import decant.store.Target;
import decant.store.Transaction;
import decant.value.Chunks;
import decant.value.DecantException;
import decant.value.Key;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Constraints that a load does without. The ledger has their definitions from before they go until they are back. */
public final class Deferral {
    private static final String FACT = "deferred constraints";
    private static final int WORDS = 6;

    private final Desk desk;
    private final Recovery recovery;
    private final Crew crew;
    private boolean dropped;

    public Deferral(Desk desk, Recovery recovery, Crew crew) {
        this.desk = desk;
        this.recovery = recovery;
        this.crew = crew;
    }

    /**
     * Puts back what a killed run has left dropped. It comes before planning, which must see the whole schema. While a
     * run holds the lock, the constraints are that run's to put back.
     */
    public static Plans recover(Plans plans, RunOptions options) {
        plans.choose(options.chosen()).stream()
                .map(Migration::targetDatabase)
                .distinct()
                .forEach(database -> recover(plans.stores(), database, options));
        return plans;
    }

    public static void recover(Stores stores, String database, RunOptions options) {
        if (!isOwed(stores, database)) {
            return;
        }
        Target.RunLock lock;
        try {
            lock = SchemaCrew.lock(stores, database);
        } catch (LockHeld running) {
            return;
        }
        try (lock) {
            options.listener().noticed("restoring the constraints that an earlier run dropped in '" + database + "'");
            restore(stores.target(database), options);
        }
    }

    /** Those that are not known to be back. */
    public static List<Constraint> owed(Target target) {
        try (Transaction look = target.look()) {
            return look.ledger().exists() ? read(look.ledger()) : List.of();
        }
    }

    /** Drops those that the plans which are about to write to this target can do without. */
    public void drop(Collection<Plan> loading) {
        if (!(desk.books.target instanceof Definable target)) {
            return;
        }
        if (loading.stream()
                .map(plan -> plan.migration.policy())
                .anyMatch(
                        policy -> !policy.before().isEmpty() || !policy.after().isEmpty())) {
            crew.options
                    .listener()
                    .noticed("nothing is deferred, as the SQL of a before or after may rely on the constraints");
            return;
        }
        List<Constraint> going = recovery.get(() -> new Dispensable(desk, loading).among(target.constraints(), crew));
        crew.options
                .listener()
                .noticed(
                        going.isEmpty()
                                ? "nothing is deferred: no empty table has a constraint that the load can do without"
                                : "deferred until the load ends: "
                                        + going.stream()
                                                .map(Constraint::toString)
                                                .collect(Collectors.joining(", ")));
        if (going.isEmpty()) {
            return;
        }
        dropped = true;
        recovery.run(() -> desk.write(transaction -> {
            desk.share(transaction, loading.iterator().next().name);
            write(
                    transaction.ledger(),
                    Stream.concat(read(transaction.ledger()).stream(), going.stream())
                            .distinct()
                            .toList());
        }));
        recovery.run(() -> {
            List<Constraint> standing = new ArrayList<>(going);
            standing.removeAll(target.constraints().missing(going));
            // A foreign key goes before the index that it may need.
            standing.sort(Comparator.comparing(Constraint::kind).reversed());
            Chunks.of(standing, 100)
                    .forEach(some -> target.constraints()
                            .alter(some.stream().map(Constraint::drop).toList()));
        });
    }

    /** Leaves them to a newer run, if one has taken over. */
    public void restore() {
        if (dropped) {
            dropped = false;
            recovery.run(() -> {
                if (desk.write(
                        true, transaction -> transaction.ledger().share(0).epoch() == desk.epoch())) {
                    restore(desk.books.target, crew.options);
                }
            });
        }
    }

    /** A target that cannot be read is for the command itself to report. */
    private static boolean isOwed(Stores stores, String database) {
        try {
            return !owed(stores.target(database)).isEmpty();
        } catch (DecantException e) {
            return false;
        }
    }

    private static void restore(Target target, RunOptions options) {
        List<Constraint> owed = new ArrayList<>(owed(target));
        Map<Constraint, String> failures;
        try (SchemaCrew builders = new SchemaCrew(options)) {
            failures = builders.build(target, owed);
        }
        // A table that has been dropped meanwhile is owed nothing.
        List<String> tables = failures.isEmpty() ? List.of() : target.tables();
        owed.removeIf(one -> !failures.containsKey(one) || !tables.contains(one.table()));
        try (Transaction transaction = target.begin(true)) {
            write(transaction.ledger(), owed);
            transaction.commit();
        }
        if (!owed.isEmpty()) {
            throw new DecantException(owed.stream()
                            .map(one -> "the " + one + " is not back in full: " + failures.get(one) + ".\n")
                            .collect(Collectors.joining())
                    + "The ledger keeps each definition. Mend the rows or the table, and run again.");
        }
    }

    private static List<Constraint> read(Ledger ledger) {
        Key fact = ledger.fact(0, FACT);
        List<String> words = fact == null
                ? List.of()
                : fact.values().stream().map(String::valueOf).toList();
        return Chunks.of(words, WORDS).stream()
                .map(one -> new Constraint(
                        Constraint.Kind.valueOf(one.get(0)),
                        one.get(1),
                        one.get(2),
                        one.get(3),
                        one.get(4),
                        one.get(5),
                        ""))
                .toList();
    }

    private static void write(Ledger ledger, List<Constraint> owed) {
        Object[] words = owed.stream()
                .flatMap(one -> Stream.of(
                        one.kind().name(), one.table(), one.tableSql(), one.name(), one.create(), one.check()))
                .toArray();
        ledger.putFacts(0, Collections.singletonMap(FACT, owed.isEmpty() ? null : Key.of(words)));
    }
}
