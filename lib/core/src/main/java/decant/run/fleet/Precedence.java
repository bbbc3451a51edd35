package decant.run.fleet;

import static java.util.Objects.requireNonNull;

import decant.run.ledger.Books;
import decant.run.ledger.Desk;
import decant.run.ledger.Entry;
import decant.run.ledger.TargetRows;
import decant.run.map.Draft;
import decant.run.map.Item;
import decant.run.map.Mapped;
import decant.run.plan.Block;
import decant.run.plan.Plan;
import decant.run.write.Batch;
import decant.run.write.Bookkeeper;
import decant.run.write.Clashes;
import decant.run.write.Refresh;
import decant.run.write.Remover;
import decant.run.write.Tally;
import decant.store.Column;
import decant.store.Index;
import decant.store.Ledger;
import decant.store.Select;
import decant.store.Transaction;
import decant.value.Chunks;
import decant.value.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/**
 * Lanes commit in any order, so a row may have taken a unique value that one with a lower key wanted. After the
 * pass, when nothing refers to them yet, such new rows are taken out again, to be retried in key order with the rejects.
 */
public final class Precedence {
    private static final int ROWS = 2000;
    private static final int MOST_CLAIMS = 200_000;

    private final Desk desk;
    private final Plan plan;
    private final Tally tally;

    /** For each target row that is in the way of refused rows, the lowest of them. */
    private final Map<Holder, Claim> claims = new HashMap<>();

    private record Holder(String table, Key key) {}

    private record Claim(Key by, Ledger.Note refusal) {}

    public Precedence(Desk desk, Plan plan, Tally tally) {
        this.desk = desk;
        this.plan = plan;
        this.tally = tally;
    }

    /** Whether the row in a refused row's way can be looked up. */
    static boolean canSettle(Plan plan) {
        return plan.blocks.stream()
                .flatMap(block -> block.table.indexes().stream())
                .allMatch(index -> index.plain() || !index.unique());
    }

    /** What the ledger must say before a pass. An earlier pass that was cut short has the first word. */
    static Key unsettled(Desk desk, Plan plan) {
        Key owed = desk.books.fact(plan.name, Books.UNSETTLED);
        return owed != null ? owed : desk.fresh.contains(plan.name) ? Key.of(true) : Key.of(desk.epoch());
    }

    /** The first run whose new rows may be taken out again; 0 if all rows may. */
    static long firstRun(Desk desk, Plan plan) {
        Key owed = desk.books.fact(plan.name, Books.UNSETTLED);
        return owed != null && owed.first() instanceof Long run ? run : 0;
    }

    public void settle() {
        desk.pageNotes(plan.name, page -> {
            List<Key> refused = page.keySet().stream()
                    .filter(key -> requireNonNull(page.get(key)).kind() == Ledger.Note.Kind.REFUSED)
                    .toList();
            Chunks.of(refused, ROWS).forEach(this::claim);
            if (claims.size() > MOST_CLAIMS) {
                evictAll();
            }
        });
        evictAll();
    }

    private void claim(List<Key> keys) {
        List<Mapped> rows = new Refresh(desk, plan).read(keys);
        desk.read(look -> {
            Batch batch = new Batch(desk, look, plan, rows, false);
            batch.rehearse();
            for (Block block : plan.blocks) {
                block.table.indexes().stream().filter(Index::unique).forEach(index -> claim(look, batch, block, index));
            }
            return true;
        });
    }

    private void claim(Transaction look, Batch batch, Block block, Index index) {
        List<Column> columns = block.table.columns(index.columns());
        if (!block.columns.containsAll(columns)) {
            return;
        }
        int[] positions = columns.stream().mapToInt(block.columns::indexOf).toArray();
        Map<Key, Claim> wanted = new HashMap<>();
        for (Item item : batch.items()) {
            for (Draft draft : item.drafts) {
                if (draft.block == block
                        && item.storedNote != null
                        && IntStream.of(positions).allMatch(position -> Clashes.isKnown(draft.row[position]))) {
                    wanted.putIfAbsent(Key.at(draft.row, positions), new Claim(item.key(), item.storedNote));
                }
            }
        }
        TargetRows.Layout layout = TargetRows.Layout.of(block);
        BinaryOperator<Claim> lower = (one, other) -> one.by().compareTo(other.by()) < 0 ? one : other;
        look.matching(
                Select.of(block.table, layout.select().columns(), List.of()),
                columns,
                wanted.keySet(),
                false,
                (value, row) -> claims.merge(
                        new Holder(block.table.name(), layout.key(row)), requireNonNull(wanted.get(value)), lower));
    }

    /** The ledger has no index by target row, so it is read through. */
    private void evictAll() {
        if (claims.isEmpty()) {
            return;
        }
        Map<Integer, String> tables = new HashMap<>();
        desk.books.shapesOf(plan.name).forEach(shape -> tables.put(shape.id(), shape.table()));
        long firstRun = firstRun(desk, plan);
        Map<Key, Ledger.Note> usurpers = new HashMap<>();
        desk.pageEntries(
                plan.name,
                10 * ROWS,
                page -> page.forEach((key, bytes) -> {
                    Entry entry = Entry.decode(bytes);
                    for (Entry.Part part : entry.pulledIn() >= firstRun ? entry.parts() : List.<Entry.Part>of()) {
                        Claim claim = claims.get(new Holder(tables.getOrDefault(part.shape(), ""), part.key()));
                        if (claim != null && claim.by().compareTo(key) < 0) {
                            usurpers.put(key, claim.refusal());
                        }
                    }
                }));
        claims.clear();
        for (List<Key> keys : Chunks.of(usurpers.keySet().stream().sorted().toList(), ROWS)) {
            desk.write(true, transaction -> evict(transaction, keys, usurpers))
                    .forEach(key -> tally.takeBack(plan.feed, key, requireNonNull(usurpers.get(key))));
        }
    }

    /** A row that the application has edited or refers to stays. */
    private List<Key> evict(Transaction transaction, List<Key> keys, Map<Key, Ledger.Note> refusals) {
        desk.seize(transaction, plan.name);
        List<Item> items = new Batch(desk, transaction, plan, new Refresh(desk, plan).read(keys), false).items();
        Map<Entry.Part, Long> held = new TargetRows(desk.books, transaction)
                .fingerprints(
                        items.stream().flatMap(item -> item.previous.stream()).toList(), true);
        Map<Item, List<Entry.Part>> doomed = new HashMap<>();
        for (Item item : items) {
            if (item.previous.stream().allMatch(part -> Objects.equals(held.get(part), part.stored()))) {
                doomed.put(item, item.previous);
            }
        }
        doomed.keySet()
                .removeAll(
                        new Remover<>(desk.books, transaction, doomed).remove().keySet());
        Bookkeeper keeper = new Bookkeeper(desk, transaction, plan, false);
        List<Key> evicted = new ArrayList<>();
        for (Item item : doomed.keySet()) {
            item.reject(requireNonNull(refusals.get(item.key())));
            item.parts = List.of();
            keeper.record(item);
            evicted.add(item.key());
        }
        keeper.save();
        return evicted;
    }
}
