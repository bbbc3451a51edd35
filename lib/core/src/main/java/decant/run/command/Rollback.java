package decant.run.command;

import static java.util.Objects.requireNonNull;

import decant.mapping.Migration;
import decant.run.ledger.Books;
import decant.run.ledger.Desk;
import decant.run.ledger.Entry;
import decant.run.ledger.Recovery;
import decant.run.load.Identity;
import decant.run.plan.Order;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.run.plan.Shape;
import decant.store.Column;
import decant.store.Target;
import decant.value.DecantException;
import decant.value.Mistake;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Removes what chosen migrations created: all of it, in one transaction of each target, or none. */
public final class Rollback {
    private static final int PAGE = 10_000;

    private final Plans plans;
    private final Order order;
    private final Map<String, List<String>> byDatabase = new TreeMap<>();

    /** Naming no migration chooses all. */
    public Rollback(Plans plans, Collection<String> only) {
        this.plans = plans;
        List<Migration> chosen = plans.choose(only);
        this.order = plans.prepare(chosen);
        order.sorted(chosen)
                .forEach(migration -> byDatabase
                        .computeIfAbsent(migration.targetDatabase(), database -> new ArrayList<>())
                        .add(0, migration.name()));
    }

    /** How many rows the ledger lists for each table. */
    public Map<String, Long> preview() {
        Map<String, Long> rows = new LinkedHashMap<>();
        byDatabase.forEach((database, names) -> {
            Desk desk = new Desk(plans, order, database);
            listed(desk, accounts(desk, names)).forEach((table, count) -> rows.merge(table, count, Long::sum));
        });
        return rows;
    }

    /**
     * Gives the number of rows removed from each table.
     *
     * @param force whether rows that the application has edited go too
     * @param restartIds whether a table that is left empty starts its ids afresh
     */
    @SuppressWarnings("try") // The lock is only ever closed.
    public Map<String, Long> execute(boolean force, boolean restartIds) {
        Map<String, Long> rows = new LinkedHashMap<>();
        byDatabase.forEach((database, names) -> {
            try (Target.RunLock lock = Recovery.acquire(plans.stores().target(database), database)) {
                Desk desk = new Desk(plans, order, database);
                List<String> accounts = accounts(desk, names);
                Set<String> tables = accounts.stream()
                        .flatMap(account -> desk.books.shapesOf(account).stream())
                        .map(Shape::table)
                        .collect(Collectors.toSet());
                Set<String> replaced =
                        names.stream().filter(name -> isReplaced(desk, name)).collect(Collectors.toSet());
                desk.books.links.describeForRemoval(accounts);
                if (!accounts.isEmpty()) {
                    Scaffolding scaffolding = new Scaffolding(desk, tables, () -> listed(desk, accounts));
                    desk.write(transaction -> {
                        desk.startEpoch(transaction.ledger());
                        scaffolding.around(
                                transaction,
                                () -> new Undoing(desk.books, transaction, force, replaced, rows).undo(accounts));
                    });
                }
                if (restartIds) {
                    tables.stream()
                            .map(desk.books::table)
                            .filter(Objects::nonNull)
                            .forEach(table -> table.columns().stream()
                                    .filter(column -> column.fill() == Column.Fill.SERIAL)
                                    .forEach(column -> desk.books.target.restartSequence(table, column)));
                }
            }
        });
        return rows;
    }

    private static Map<String, Long> listed(Desk desk, List<String> accounts) {
        Map<String, Long> rows = new LinkedHashMap<>();
        for (String account : accounts) {
            Map<Integer, String> tables =
                    desk.books.shapesOf(account).stream().collect(Collectors.toMap(Shape::id, Shape::table));
            desk.pageEntries(
                    account,
                    PAGE,
                    page -> page.values()
                            .forEach(entry -> Entry.decode(entry).parts().stream()
                                    .filter(part -> !part.adopted())
                                    .forEach(part ->
                                            rows.merge(requireNonNull(tables.get(part.shape())), 1L, Long::sum))));
        }
        return rows;
    }

    /** The accounts to empty, children first: the migrations', and then those of lookup tables that no others use. */
    private List<String> accounts(Desk desk, List<String> names) {
        Books books = desk.books;
        Set<String> stillNeeded = new HashSet<>();
        for (String other : new TreeSet<>(books.names())) {
            if (!names.contains(other)
                    && !books.needs(other).isEmpty()
                    && !desk.read(look -> look.ledger()
                            .entries(books.account(other))
                            .page(null, 1)
                            .isEmpty())) {
                stillNeeded.addAll(books.needs(other));
                books.needs(other).stream().filter(names::contains).findFirst().ifPresent(needed -> {
                    throw new DecantException(
                            "the rows of '%s' refer to those of '%s'. Name both, so that they go together."
                                    .formatted(other, needed));
                });
            }
        }
        for (String name : names) {
            if (plans.migration(name).policy().direct() && books.has(name)) {
                throw new Mistake(
                        "'" + name
                                + "' is a copy or a statement, so the ledger does not say which rows it created. Empty its table yourself.");
            }
        }
        Stream<String> lookups = names.stream()
                .flatMap(name -> books.needs(name).stream())
                .filter(account -> account.startsWith(Books.lookupAccount("")) && !stillNeeded.contains(account));
        return Stream.concat(names.stream(), lookups)
                .distinct()
                .filter(books::has)
                .toList();
    }

    /** A rollback must work without the source, so a migration that cannot be planned is taken at the ledger's word. */
    private boolean isReplaced(Desk desk, String name) {
        Plan plan = plans.made(name);
        return plan != null && new Identity(desk, plan).isTargetReplaced();
    }
}
