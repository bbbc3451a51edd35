package decant.run.command;

import decant.run.ledger.Desk;
import decant.run.ledger.Links;
import decant.store.Select;
import decant.store.Table;
import decant.store.Transaction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * The indexes that a large removal needs for as long as it lasts. A store looks for the referrers of each row that is
 * deleted, and without an index reads their whole table each time.
 */
final class Scaffolding {
    /** With fewer rows to delete, those readings are over soon enough. */
    private static final int FEWEST_ROWS = 200;

    private final List<Links.Referrer> sites;

    /** @param doomed gives how many rows are to go from each of the tables */
    Scaffolding(Desk desk, Collection<String> tables, Supplier<Map<String, Long>> doomed) {
        Map<String, List<Links.Referrer>> unindexed = new TreeMap<>();
        tables.stream()
                .map(desk.books::table)
                .filter(Objects::nonNull)
                .forEach(table -> desk.books.links.referrers(table).stream()
                        .filter(site -> !site.table().isIndexed(site.columns()))
                        .forEach(site -> unindexed
                                .computeIfAbsent(table.name(), absent -> new ArrayList<>())
                                .add(site)));
        Map<String, Long> rows = unindexed.isEmpty() ? Map.of() : doomed.get();
        this.sites = unindexed.entrySet().stream()
                .filter(parent -> rows.getOrDefault(parent.getKey(), 0L) >= FEWEST_ROWS)
                .flatMap(parent -> parent.getValue().stream())
                .filter(site -> !isInUse(desk, site.table(), rows))
                .toList();
    }

    void around(Transaction transaction, Runnable work) {
        List<Runnable> removals = sites.stream()
                .map(site -> transaction.scaffold(site.table(), site.columns()))
                .toList();
        work.run();
        removals.forEach(Runnable::run);
    }

    /** An index would keep the application from a table that it writes to, unless any transaction does that. */
    private static boolean isInUse(Desk desk, Table table, Map<String, Long> doomed) {
        return desk.books.target.writesInParallel()
                && desk.read(look -> look.count(Select.of(table, List.of(), List.of())))
                        > doomed.getOrDefault(table.name(), 0L);
    }
}
