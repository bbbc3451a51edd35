package decant.run.statement;

import static java.util.Objects.requireNonNull;

import decant.mapping.Relation;
import decant.run.Change;
import decant.run.ledger.Entry;
import decant.run.ledger.TargetRows;
import decant.run.map.Draft;
import decant.run.map.Item;
import decant.run.map.Pair;
import decant.run.write.Paired;
import decant.store.Column;
import decant.store.Cursor;
import decant.store.KeyRange;
import decant.store.Select;
import decant.store.Table;
import decant.value.Key;
import decant.value.Types;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Shows the pipeline a statement's rows as one table: the values in the target's own types, then the row's number, which
 * is its key if it has no other, and then its {@link Pair}.
 */
final class PairedSource implements Paired {
    static final String NUMBER = "#";
    static final String PAIR = "#paired with";

    private final Table table;
    private final List<String> key;
    private @Nullable Pairing pairing;

    PairedSource(String name, List<Column> written, List<Integer> key) {
        List<Column> columns = new ArrayList<>();
        written.forEach(column -> columns.add(Column.of(column.name(), column.type(), column.declared())));
        columns.add(Column.of(NUMBER, Types.BIGINT, ""));
        columns.add(Column.of(PAIR, Types.TEXT, ""));
        this.table = new Table(name, name, List.of(), columns, List.of(), List.of(), Set.of(Table.Trait.DERIVED), 0);
        this.key = key.isEmpty()
                ? List.of(NUMBER)
                : key.stream().map(i -> written.get(i).name()).toList();
    }

    Table table() {
        return table;
    }

    List<String> key() {
        return key;
    }

    /** The pairing needs the plan, which needs this. */
    void pairBy(Pairing made) {
        pairing = made;
    }

    Pairing pairing() {
        return requireNonNull(pairing);
    }

    @Override
    public List<Entry.Part> previous(Item item) {
        return pairing().previous(item);
    }

    @Override
    public void keepInScope(TargetRows target, List<Draft> writes) {
        pairing().keepInScope(target, writes);
    }

    @Override
    public void committed(List<Item> items) {
        pairing().committed(items);
    }

    @Override
    public Cursor sorted(Select select, long limit) {
        return pairing().rows(limit, true);
    }

    @Override
    public Cursor range(Select select, KeyRange range, long limit) {
        return sorted(select, limit);
    }

    /** Only rows that were rejected are asked for by key, so it can afford to go through them all. */
    @Override
    public void matching(
            Select select,
            List<Column> by,
            Collection<Key> keys,
            boolean lock,
            BiConsumer<Key, @Nullable Object[]> each) {
        Set<Key> wanted = Set.copyOf(keys);
        int[] positions = select.positions(by);
        if (!wanted.isEmpty()) {
            pairing().rows(0, false).drain(row -> {
                Key found = Key.at(row, positions);
                if (wanted.contains(found)) {
                    each.accept(found, row);
                }
            });
        }
    }

    @Override
    public @Nullable Object highest(Table table, Column column, @Nullable Object ceiling) {
        return pairing().highest(table.columns().indexOf(column));
    }

    @Override
    public long count(Select select) {
        long[] count = {0};
        pairing().rows(0, false).drain(row -> count[0]++);
        return count[0];
    }

    @Override
    public boolean pages(Select select) {
        return false;
    }

    @Override
    public @Nullable Key nthKey(Select select, KeyRange range, int n) {
        throw new UnsupportedOperationException("a statement's rows have no ranges");
    }

    @Override
    public Cursor changedKeys(Select select, KeyRange range, List<Change> changes) {
        throw new UnsupportedOperationException("a statement has no since");
    }

    /** Its times are on the target's clock already. */
    @Override
    public @Nullable ZoneId zone() {
        return null;
    }

    @Override
    public String identity() {
        return table.name();
    }

    @Override
    public List<String> tables() {
        return List.of(table.name());
    }

    @Override
    public Table describe(Relation relation) {
        return table;
    }

    @Override
    public void validate(Select select) {
        // The filters belong to the tables behind it.
    }

    @Override
    public void close() {
        pairing().release();
    }
}
