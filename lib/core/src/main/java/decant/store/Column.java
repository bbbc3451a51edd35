package decant.store;

import decant.value.BadValue;
import decant.value.Conversion;
import decant.value.FieldType;
import decant.value.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or query.
 *
 * @param declared its type as the store spells it
 * @param defaultSql the store's expression for its default, if it has one
 * @param collation how the store compares its text, where that matters to a query
 */
public record Column(
        String name,
        Type type,
        String declared,
        boolean nullable,
        Fill fill,
        @Nullable String defaultSql,
        @Nullable String collation) {

    /** Stands for the whole of a collection's document. */
    public static final Column DOCUMENT = of("*", FieldType.ANY, "document");

    /** How the store fills it when an insert leaves it out. */
    public enum Fill {
        NOTHING,
        DEFAULT,
        /** From a sequence, an identity or an auto-increment. */
        SERIAL,
        /** Always, so that it cannot be written. */
        COMPUTED
    }

    public static Column of(String name, Type type, String declared) {
        return new Column(name, type, declared, true, Fill.NOTHING, null, null);
    }

    public static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    /**
     * The value as this column holds it.
     *
     * @throws BadValue if it cannot hold it exactly
     */
    public @Nullable Object convert(@Nullable Object value, Conversion conversion) {
        if (value == null && !nullable) {
            throw BadValue.missing();
        }
        return value == null ? null : type.convert(value, conversion);
    }
}
