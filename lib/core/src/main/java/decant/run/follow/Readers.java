package decant.run.follow;

import static java.util.Objects.requireNonNull;

import decant.mapping.Migration;
import decant.run.Finding;
import decant.run.ledger.Books;
import decant.run.ledger.Desk;
import decant.run.plan.Plans;
import decant.run.verify.Proof;
import decant.store.ChangeLog;
import decant.value.DecantException;
import decant.value.Key;
import decant.value.Mistake;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The names under which sources keep their logs for a project's targets. */
public final class Readers {
    private static final String FACT = "reader of ";

    private final Plans plans;

    public Readers(Plans plans) {
        this.plans = plans;
    }

    /** The name is in the ledger before anything is made under it, so that nothing made can be forgotten. */
    static String enrol(Desk desk, String source) {
        return desk.write(true, transaction -> {
            Key known = transaction.ledger().fact(0, FACT + source);
            if (known == null) {
                known = Key.of("decant_" + UUID.randomUUID().toString().substring(24));
                transaction.ledger().putFacts(0, Map.of(FACT + source, known));
            }
            return String.valueOf(known.first());
        });
    }

    /** How each migration would be followed, and what its source lacks. */
    public List<Finding> check(Collection<String> only) {
        return new Methods(plans, only).findings;
    }

    /** Each followed migration's position, and what the sources keep, in a line each. */
    public List<String> status() {
        List<String> lines = new ArrayList<>();
        Set<String> sources = new TreeSet<>();
        Map<String, Desk> desks = new HashMap<>();
        for (Migration migration : plans.all()) {
            Desk desk = desks.computeIfAbsent(migration.targetDatabase(), database -> new Desk(plans, database));
            Key stored = desk.books.fact(migration.name(), Books.LOG_POSITION);
            if (stored != null) {
                lines.add(migration.name() + " is at " + stored.first());
            }
            if (readerOf(desk, migration) != null) {
                sources.add(migration.from().database());
            }
        }
        for (String source : sources) {
            try {
                log(source).kept().forEach(line -> lines.add(source + " keeps " + line));
            } catch (DecantException e) {
                lines.add(source + " cannot say what it keeps: " + e.getMessage());
            }
        }
        return lines;
    }

    /** Forgets the positions, once any follow has ended, and has the sources keep nothing more. */
    public void end(Collection<String> only) {
        try (Locks locks = new Locks(plans, plans.choose(only))) {
            locks.takeOver();
            release(only);
        }
    }

    void release(Collection<String> only) {
        Map<String, Desk> desks = new HashMap<>();
        for (Migration migration : plans.choose(only)) {
            Desk desk = desks.computeIfAbsent(migration.targetDatabase(), database -> new Desk(plans, database));
            if (desk.books.fact(migration.name(), Books.LOG_POSITION) != null) {
                desk.write(transaction -> {
                    desk.books.put(
                            transaction.ledger(), migration.name(), Collections.singletonMap(Books.LOG_POSITION, null));
                    desk.books.forget(transaction.ledger(), Proof.account(migration.name()));
                    transaction
                            .ledger()
                            .runs(desk.books.account(Proof.account(migration.name())))
                            .clear();
                });
            }
        }
        for (Migration migration : plans.choose(only)) {
            Desk desk = requireNonNull(desks.get(migration.targetDatabase()));
            String source = migration.from().database();
            String reader = readerOf(desk, migration);
            boolean needed = plans.all().stream()
                    .anyMatch(other -> other.from().database().equals(source)
                            && desk.books.fact(other.name(), Books.LOG_POSITION) != null);
            if (reader != null && !needed) {
                log(source).release(reader);
                desk.write(
                        transaction -> transaction.ledger().putFacts(0, Collections.singletonMap(FACT + source, null)));
            }
        }
    }

    private static @Nullable String readerOf(Desk desk, Migration migration) {
        Key name = desk.books.has(migration.name())
                ? desk.<@Nullable Key>read(
                        look -> look.ledger().fact(0, FACT + migration.from().database()))
                : null;
        return name == null ? null : String.valueOf(name.first());
    }

    private ChangeLog log(String source) {
        ChangeLog log = plans.stores().changeLog(source);
        if (log == null) {
            throw new Mistake("'" + source + "' is not the database that was followed. Check its URL.");
        }
        return log;
    }
}
