package decant.store;

import decant.value.CellType;
import decant.value.DynamicType;
import decant.value.IntegerType;
import decant.value.Key;
import decant.value.TextType;
import decant.value.Type;
import decant.value.UuidType;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Searches a table without a key for rows by all that they hold. Not every type can be compared by its store. */
public final class Contents {
    /** An indexed column is chosen unless it has this many times fewer values than another. */
    private static final int WORTH_OF_AN_INDEX = 16;

    private Contents() {}

    /** Gives, once each, at least the rows that have one of the keys. One telling column narrows the search. */
    public static void candidates(
            Reader reader, Select select, Set<Key> keys, boolean lock, Consumer<@Nullable Object[]> each) {
        List<List<@Nullable Object>> values = keys.stream().map(Key::values).toList();
        IntFunction<Set<Key>> valuesAt = position ->
                values.stream().map(key -> Key.of(key.get(position))).collect(Collectors.toSet());
        int telling = IntStream.range(0, select.key().size())
                .filter(position -> isPlain(select.key().get(position).type()))
                .boxed()
                .max(Comparator.comparing(position -> valuesAt.apply(position).size()
                        * (select.table().isIndexed(List.of(select.key().get(position))) ? WORTH_OF_AN_INDEX : 1)))
                .orElse(-1);
        Select unsorted = new Select(select.table(), select.columns(), List.of(), select.where(), null);
        if (telling < 0) {
            reader.matching(unsorted, List.of(), List.of(Key.EMPTY), lock, (key, row) -> each.accept(row));
            return;
        }
        Column column = select.key().get(telling);
        int position = select.columns().indexOf(column);
        reader.matching(unsorted, List.of(column), valuesAt.apply(telling), lock, (key, row) -> {
            // A collation may give one row to several values.
            if (key.equals(Key.of(column.type().normalize(row[position])))) {
                each.accept(row);
            }
        });
    }

    private static boolean isPlain(Type type) {
        return type instanceof IntegerType
                || type instanceof TextType
                || type instanceof CellType
                || type instanceof UuidType
                || type instanceof DynamicType;
    }
}
