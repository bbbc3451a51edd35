package decant.store.jdbc;

import decant.store.Column;
import decant.store.Cursor;
import decant.store.Refused;
import decant.store.Select;
import decant.store.Table;
import decant.value.ArrayType;
import decant.value.BadValue;
import decant.value.Conversion;
import decant.value.EnumType;
import decant.value.FloatType;
import decant.value.JsonType;
import decant.value.Mistake;
import decant.value.OpaqueType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How one vendor's SQL and errors differ. The defaults suit a driver that binds parameters. */
public abstract class Dialect {
    /** Reads one column of the current row as its type's Java form. */
    @FunctionalInterface
    public interface Decoder {
        @Nullable
        Object read(ResultSet row, int position) throws SQLException;
    }

    /** What an error means for the work that met it. */
    public enum Trouble {
        CONNECTION,
        CONTENTION,
        /** The statement itself is at fault. */
        SYNTAX,
        OTHER
    }

    static final String QUERY_ALIAS = "decant_query";

    public String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public final String quoteAll(List<Column> columns) {
        return columns.stream().map(column -> quote(column.name())).collect(Collectors.joining(", "));
    }

    /** The column with its table's own name in front, so that a user's filter can use that name too. */
    public final String qualify(Table table, Column column) {
        return (table.sql().startsWith("(") ? QUERY_ALIAS : table.sql()) + "." + quote(column.name());
    }

    public Sql from(Sql sql, Table table) {
        return sql.add(table.sql(), table.arguments());
    }

    /** The expression to select, so that the column arrives without loss. */
    public String output(String columnSql, Column column) {
        return columnSql;
    }

    /** Sort terms under which only values that are the very same lie together; empty if it cannot be sorted. */
    public abstract String exactOrder(String columnSql, Column column);

    /** Adds the condition that the column holds this very value, whatever its collation. */
    public abstract void same(Sql sql, String columnSql, Column column, Object value);

    public Sql value(Sql sql, @Nullable Object value) {
        return sql.bind(value);
    }

    public String forPreparing(String sql) {
        return sql;
    }

    public abstract void bind(PreparedStatement statement, int position, @Nullable Object value) throws SQLException;

    /** Runs one statement or several, and gives the number of rows that the first changed. */
    public int execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
            return statement.getUpdateCount();
        }
    }

    /** Runs a query that selects the {@link #output} of these columns, of which those in {@code key} are keys. */
    public abstract Cursor open(Session session, Sql query, List<Column> columns, List<Column> key) throws SQLException;

    /** Whether asking for the value is meaningful: a server may raise an error, or take 'abc' for 0. */
    public boolean comparable(Column column, Object value) {
        try {
            column.type().convert(value, Conversion.NONE);
            return true;
        } catch (BadValue | Mistake e) {
            return false;
        }
    }

    /** Whether the column is sorted just as it is compared. */
    public boolean pageable(Column column) {
        return !(column.type() instanceof EnumType
                || column.type() instanceof FloatType
                || column.type() instanceof OpaqueType
                || column.type() instanceof JsonType
                || column.type() instanceof ArrayType);
    }

    /** Adds the condition that the key is above the values or, if not {@code above}, at or below them. */
    public void beyond(Sql sql, List<String> key, List<@Nullable Object> values, boolean above) {
        sql.add("(" + String.join(", ", key) + (above ? ") > (" : ") <= ("));
        sql.join(", ", key.size(), i -> value(sql, values.get(i))).add(")");
    }

    /** The same, for a vendor whose parameters must have their columns' types. */
    public void beyond(Sql sql, Select select, List<String> key, List<@Nullable Object> values, boolean above) {
        beyond(sql, key, values, above);
    }

    /** {@link #beyond} without a comparison of rows; {@code value} adds the value at a position. */
    protected static void spellOut(Sql sql, List<String> key, IntConsumer value, boolean above) {
        sql.add("(")
                .join(" OR ", key.size(), last -> {
                    for (int i = 0; i < last; i++) {
                        sql.add(key.get(i) + " = ");
                        value.accept(i);
                        sql.add(" AND ");
                    }
                    sql.add(key.get(last) + (above ? " > " : last == key.size() - 1 ? " <= " : " < "));
                    value.accept(last);
                })
                .add(")");
    }

    /** Ends a query so that it leaves out {@code skipped} rows, unless that is null, and then gives at most so many. */
    public Sql limit(Sql sql, boolean ordered, long rows, @Nullable Long skipped) {
        value(sql.add(" LIMIT "), rows);
        return skipped == null ? sql : value(sql.add(" OFFSET "), skipped);
    }

    /** What ends a query without conditions, so that only its columns arrive. */
    public String noRows() {
        return " LIMIT 0";
    }

    /** Adds the condition that our columns equal theirs in some row of what {@code from} adds after FROM. */
    public void among(Sql sql, List<String> ours, List<String> theirs, Runnable from) {
        sql.add("(" + String.join(", ", ours) + ") IN (SELECT " + String.join(", ", theirs) + " FROM ");
        from.run();
        sql.add(")");
    }

    /** Brings together the equal rows that {@link #exactOrder} cannot. */
    public Cursor regroup(Cursor sorted, Select select) {
        return sorted;
    }

    /** Adds a comparison of a {@code since} column with a time or an id. */
    public void compareSince(Sql sql, String columnSql, Column column, String operator, Object value) {
        value(sql.add(columnSql + " " + operator + " "), value);
    }

    /** The condition that a {@code since} column does not say when its row changed. */
    public String undated(String columnSql, Column column) {
        return columnSql + " IS NULL";
    }

    public String highest(String columnSql, Column column) {
        return output("MAX(" + columnSql + ")", column);
    }

    /** How many keys one statement may ask for. */
    public int mostKeys() {
        return 1024;
    }

    /** The same for keys of these columns. */
    public int mostKeys(Table table, List<Column> by) {
        return mostKeys();
    }

    /** The size of statement to use for so many keys: few sizes mean few statements to prepare. */
    public int padded(int keys) {
        return keys == 1 ? 1 : Integer.highestOneBit(keys - 1) * 2;
    }

    /** Adds the condition that the column is one of the values. */
    public void in(Sql sql, String columnSql, Column column, List<@Nullable Object> values) {
        int size = padded(values.size());
        sql.add(columnSql + " IN (")
                .join(",", size, i -> sql.bind(values.get(i % values.size())))
                .add(")");
    }

    /** Adds a table of the keys, with the columns {@code decant_n}, counted from 1, and {@code decant_0} onward. */
    public abstract void keyTable(Sql sql, List<Column> columns, List<List<@Nullable Object>> keys);

    /** The same, for a vendor that needs to know the columns' table. */
    public void keyTable(Sql sql, Table table, List<Column> columns, List<List<@Nullable Object>> keys) {
        keyTable(sql, columns, keys);
    }

    /** The words that make the server go from each key into the table; null to leave the order to its planner. */
    public @Nullable String joinFromKeys(Table table, List<Column> by) {
        return null;
    }

    /** The condition that joins a column to its {@link #keyTable}. */
    public String equal(String columnSql, String keySql, Column column) {
        return columnSql + " = " + keySql;
    }

    /** What follows a table's name in a query that locks its rows. */
    public String lockHint() {
        return "";
    }

    /** What ends a query that locks the table's rows. */
    public String forUpdate(Table table) {
        return " FOR UPDATE";
    }

    /** Whether a foreign key may tie columns of different collations or types. */
    public boolean linksUnlikeColumns() {
        return false;
    }

    /** The hidden columns that name a row for as long as it is locked; none if there are none. */
    public List<Column> rowId() {
        return List.of();
    }

    /** A statement that deletes just one of the rows for which the condition holds. */
    public abstract Sql deleteOne(Table table, Consumer<Sql> condition);

    public abstract Trouble trouble(SQLException error);

    /** The error as a refusal of a row that was written, to the table if that is known; null if the data is not at fault. */
    public abstract @Nullable Refused refusal(SQLException error, @Nullable Table table);

    /** The error as it may be shown, stack trace and all. */
    public SQLException discreet(SQLException error) {
        return error;
    }

    /** Called before a connection is closed that may be in the middle of a transaction. */
    public void abandon(Connection connection) {}

    /** The error in words, without the statement or the row. */
    public String describe(SQLException error) {
        return String.valueOf(error.getMessage());
    }
}
