package decant.run.verify;

import decant.run.Difference;
import decant.run.ledger.Desk;
import decant.run.ledger.Entry;
import decant.run.ledger.TargetRows;
import decant.run.load.HashPasses;
import decant.run.map.BatchMapper;
import decant.run.plan.Block;
import decant.run.plan.Shape;
import decant.run.read.Keys;
import decant.run.read.LegacyReader;
import decant.store.Select;
import decant.store.Table;
import decant.store.Transaction;
import decant.value.Key;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Finds the rows of a target table that no migration accounts for. Counting comes first, and mostly settles it. */
final class Strangers {
    private static final int PAGE = 20_000;

    private final Block block;
    private final List<Audit> audits;
    private final Desk desk;
    private final Table table;

    /** @param audits those of the migrations that write to the block's table; the first is told */
    Strangers(Block block, List<Audit> audits) {
        this.block = block;
        this.audits = audits;
        this.desk = audits.get(0).desk;
        this.table = block.table;
    }

    void find() {
        long rows = desk.read(look -> look.count(Select.of(table, List.of(), List.of())));
        boolean counted = audits.stream().allMatch(audit -> audit.present(table.name()) >= 0);
        long ours =
                audits.stream().mapToLong(audit -> audit.present(table.name())).sum();
        if (counted && rows == ours) {
            return;
        }
        Audit audit = audits.get(0);
        Difference.Side side = audit.plan.direct ? Difference.Side.UNKNOWN : Difference.Side.TARGET;
        Set<String> others = new HashSet<>(desk.books.names());
        audits.forEach(known -> others.remove(known.plan.name));
        others.removeIf(name -> desk.books.shapesOf(name).stream()
                .noneMatch(shape -> shape.table().equals(table.name())));
        TargetRows.Layout whole = TargetRows.Layout.of(block);
        TargetRows.Layout layout =
                new TargetRows.Layout(whole.select().only(whole.select().key()), 0, true);
        AtomicLong listed = new AtomicLong();
        if (!counted || !others.isEmpty() || !audit.acceptsStrangers()) {
            HashPasses.run(
                    rows,
                    this::ours,
                    stranger -> read(layout, key -> {
                        if (stranger.test(key)) {
                            listed.incrementAndGet();
                            String shown = Keys.show(table.name(), block.shape.key(), key);
                            audit.stray(
                                    new Difference(
                                            audit.plan.name,
                                            Difference.Kind.EXTRA,
                                            shown,
                                            table.name(),
                                            "",
                                            null,
                                            null,
                                            side),
                                    1);
                        }
                    }));
        }
        long unexplained = counted && others.isEmpty() ? rows - ours - listed.get() : 0;
        if (unexplained != 0) {
            // Copies of a row in a table without a key can be counted, but not told apart.
            Difference.Kind kind = unexplained > 0 ? Difference.Kind.EXTRA : Difference.Kind.MISSING;
            audit.stray(
                    new Difference(
                            audit.plan.name,
                            kind,
                            table.name(),
                            table.name(),
                            "",
                            (rows - unexplained) + " rows",
                            rows + " rows",
                            side),
                    Math.abs(unexplained));
        }
    }

    private void read(TargetRows.Layout layout, Consumer<Key> each) {
        try (Transaction look = desk.books.target.look()) {
            Select unsorted = Select.of(table, layout.select().columns(), List.of());
            look.matching(unsorted, List.of(), List.of(Key.EMPTY), false, (all, row) -> each.accept(layout.key(row)));
        }
    }

    private void ours(Consumer<Key> each) {
        for (String account : desk.books.names()) {
            Set<Integer> shapes = desk.books.shapesOf(account).stream()
                    .filter(shape -> shape.table().equals(table.name()))
                    .map(Shape::id)
                    .collect(Collectors.toSet());
            if (!shapes.isEmpty()) {
                desk.pageEntries(
                        account,
                        PAGE,
                        page -> page.values()
                                .forEach(entry -> Entry.decode(entry).parts().stream()
                                        .filter(part -> shapes.contains(part.shape()))
                                        .forEach(part -> each.accept(part.key()))));
            }
        }
        audits.stream().map(audit -> audit.plan).filter(plan -> plan.direct).forEach(plan -> {
            LegacyReader reader = LegacyReader.ofStream(plan.feed);
            plan.feed.stream(plan.feed.select, 0)
                    .drain(row -> BatchMapper.mapAll(plan, desk.books, List.of(reader.name(row)))
                            .get(0)
                            .pieces()
                            .forEach(piece -> each.accept(Key.at(piece.values, piece.block.key))));
        });
    }
}
