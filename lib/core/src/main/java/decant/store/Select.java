package decant.store;

import decant.value.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some columns of some rows of a table.
 *
 * @param key the columns that order and identify the rows; empty if they have none
 * @param where conditions in the store's own language
 */
public record Select(
        Table table,
        List<Column> columns,
        List<Column> key,
        List<String> where,
        @Nullable Slice slice) {
    /** The rows whose column is at or after {@code from} and before {@code until}; null leaves an end open. */
    public record Slice(
            Column column, @Nullable Object from, @Nullable Object until) {}

    public static Select of(Table table, List<Column> columns, List<Column> key) {
        return new Select(table, columns, key, List.of(), null);
    }

    public Select only(List<Column> columns) {
        return new Select(table, columns, key, where, slice);
    }

    public Select within(@Nullable Slice slice) {
        return new Select(table, columns, key, where, slice);
    }

    /** The key of a row that it has read, with its values in the form that a conversion gives. */
    public Key keyOf(@Nullable Object[] row) {
        @Nullable Object[] values = new Object[key.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = key.get(i).type().normalize(row[columns.indexOf(key.get(i))]);
        }
        return Key.of(values);
    }

    /** Where these columns stand in a row that it reads. */
    public int[] positions(List<Column> wanted) {
        return wanted.stream().mapToInt(columns::indexOf).toArray();
    }
}
