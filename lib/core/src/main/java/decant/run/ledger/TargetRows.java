package decant.run.ledger;

import static java.util.Objects.requireNonNull;

import decant.run.plan.Block;
import decant.run.plan.Shape;
import decant.store.Column;
import decant.store.Contents;
import decant.store.Select;
import decant.store.Table;
import decant.store.Transaction;
import decant.value.Fingerprint;
import decant.value.Key;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what the target holds for parts that the ledger lists. */
public final class TargetRows {
    /**
     * A shape, resolved against its table as that is now.
     *
     * @param select the compared columns, and then those of the key that are not among them
     * @param whole whether every compared column still exists, so that fingerprints can be compared
     */
    public record Layout(Select select, int compared, boolean whole) {
        public static Layout of(Table table, Shape shape) {
            List<String> names = Column.names(table.columns());
            List<Column> compared = table.columns(
                    shape.compared().stream().filter(names::contains).toList());
            List<Column> key = table.columns(shape.key());
            List<Column> columns =
                    Stream.concat(compared.stream(), key.stream()).distinct().toList();
            return new Layout(
                    Select.of(table, columns, key),
                    compared.size(),
                    compared.size() == shape.compared().size());
        }

        public static Layout of(Block block) {
            return of(block.table, block.shape);
        }

        /** The value in the form that a conversion gives. */
        public @Nullable Object value(@Nullable Object[] row, int position) {
            return select.columns().get(position).type().normalize(row[position]);
        }

        public long fingerprint(@Nullable Object[] row) {
            @Nullable Object[] values = new Object[compared];
            int[] positions = new int[compared];
            for (int i = 0; i < compared; i++) {
                values[i] = value(row, i);
                positions[i] = i;
            }
            return Fingerprint.of(values, positions);
        }

        public Key key(@Nullable Object[] row) {
            return select.keyOf(row);
        }
    }

    private final Books books;
    private final Transaction transaction;

    public TargetRows(Books books, Transaction transaction) {
        this.books = books;
        this.transaction = transaction;
    }

    /** Null if the table has gone. */
    public @Nullable Layout layout(int shapeId) {
        Shape shape = books.shape(shapeId, transaction);
        Table table = books.table(shape.table());
        return table == null ? null : Layout.of(table, shape);
    }

    /** The fingerprint of each part whose row is there. Where that cannot be told any more, it counts as untouched. */
    public Map<Entry.Part, Long> fingerprints(Collection<Entry.Part> parts, boolean lock) {
        // Twins in a table without a key are equal parts, and may fare differently.
        IdentityHashMap<Entry.Part, Long> held = new IdentityHashMap<>();
        parts.stream()
                .collect(Collectors.groupingBy(Entry.Part::shape, TreeMap::new, Collectors.toList()))
                .forEach((shape, alike) -> {
                    Layout layout = layout(shape);
                    if (layout != null) {
                        read(
                                layout,
                                alike,
                                Entry.Part::key,
                                lock,
                                (part, row) ->
                                        held.put(part, layout.whole() ? layout.fingerprint(row) : part.stored()));
                    }
                });
        return held;
    }

    /** Gives each thing whose row is there, with that row. In a table without a key, a row serves only one of them. */
    public <T> void read(
            Layout layout,
            List<T> things,
            Function<T, Key> keyOf,
            boolean lock,
            BiConsumer<T, @Nullable Object[]> each) {
        Select select = layout.select();
        Map<Key, List<T>> byKey = new HashMap<>(things.size() * 2);
        things.forEach(thing -> byKey.computeIfAbsent(keyOf.apply(thing), key -> new ArrayList<>(1))
                .add(thing));
        if (select.table().isKey(select.key())) {
            transaction.matching(
                    select,
                    select.key(),
                    byKey.keySet(),
                    lock,
                    (key, row) -> requireNonNull(byKey.get(key)).forEach(thing -> each.accept(thing, row)));
            return;
        }
        Contents.candidates(transaction, select, byKey.keySet(), lock, row -> {
            List<T> waiting = byKey.getOrDefault(layout.key(row), List.of());
            if (!waiting.isEmpty()) {
                each.accept(waiting.remove(waiting.size() - 1), row);
            }
        });
    }
}
