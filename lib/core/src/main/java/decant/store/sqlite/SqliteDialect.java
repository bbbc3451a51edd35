package decant.store.sqlite;

import static java.util.Objects.requireNonNull;

import decant.store.Column;
import decant.store.Cursor;
import decant.store.Index;
import decant.store.Refused;
import decant.store.Table;
import decant.store.jdbc.Dialect;
import decant.store.jdbc.Session;
import decant.store.jdbc.Sql;
import decant.value.IntegerType;
import decant.value.Malformed;
import decant.value.Types;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SQLite's SQL and errors. */
final class SqliteDialect extends Dialect {
    private static final int ERROR = 1;
    private static final int BUSY = 5;
    private static final int LOCKED = 6;
    private static final int TOO_BIG = 18;
    private static final int CONSTRAINT = 19;
    private static final int MISMATCH = 20;
    private static final Pattern WORDS = Pattern.compile("(?s)\\[\\w+] [^(]*\\((.*)\\)");
    private static final Pattern COLUMN = Pattern.compile("(?:UNIQUE|NOT NULL) constraint failed: ([^,]+\\.[^,]+)");

    /** Backticks, because a name in double quotes that matches no column is taken for a string. */
    @Override
    public String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    public Sql value(Sql sql, @Nullable Object value) {
        return value instanceof Malformed ? sql.add("CAST(").bind(value).add(" AS TEXT)") : sql.bind(value);
    }

    @Override
    public void bind(PreparedStatement statement, int position, @Nullable Object value) throws SQLException {
        statement.setObject(position, SqliteTypes.stored(value));
    }

    /** Only this call runs more than the first statement. */
    @Override
    public int execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.executeUpdate(sql);
        }
    }

    @Override
    public Cursor open(Session session, Sql query, List<Column> columns, List<Column> key) throws SQLException {
        return new SqliteCursor(
                session,
                query,
                columns.stream()
                        .map(column -> SqliteTypes.form(column.type(), key.contains(column)))
                        .toList(),
                isUtf8(session));
    }

    private static boolean isUtf8(Session session) throws SQLException {
        try (PreparedStatement statement = session.prepare(new Sql("PRAGMA encoding"));
                ResultSet encoding = statement.executeQuery()) {
            return encoding.next() && encoding.getString(1).equals("UTF-8");
        }
    }

    @Override
    public String exactOrder(String columnSql, Column column) {
        return columnSql + " COLLATE BINARY, typeof(" + columnSql + ")";
    }

    @Override
    public void same(Sql sql, String columnSql, Column column, Object value) {
        sql.add(columnSql + " COLLATE BINARY = ").bind(value);
    }

    @Override
    public boolean comparable(Column column, Object value) {
        return true;
    }

    @Override
    public boolean pageable(Column column) {
        return true;
    }

    /** Times are text in several spellings, which only julianday compares rightly. */
    @Override
    public void compareSince(Sql sql, String columnSql, Column column, String operator, Object value) {
        if (value instanceof Number) {
            super.compareSince(sql, columnSql, column, operator, value);
        } else {
            sql.add(julianDay(columnSql) + " " + operator + " julianday(")
                    .bind(value)
                    .add(")");
        }
    }

    @Override
    public String undated(String columnSql, Column column) {
        return column.type() instanceof IntegerType
                ? "typeof(" + columnSql + ") <> 'integer'"
                : julianDay(columnSql) + " IS NULL";
    }

    @Override
    public String highest(String columnSql, Column column) {
        return column.type() instanceof IntegerType
                ? "MAX(" + columnSql + ") FILTER (WHERE typeof(" + columnSql + ") = 'integer')"
                : "strftime('%Y-%m-%d %H:%M:%f', MAX(" + julianDay(columnSql) + "))";
    }

    /** Without an index each statement reads the whole table. */
    @Override
    public int mostKeys(Table table, List<Column> by) {
        return table.isIndexed(by)
                ? mostKeys()
                : Math.min(8192, Integer.highestOneBit(32_766 / Math.max(1, by.size())));
    }

    @Override
    public void keyTable(Sql sql, List<Column> columns, List<List<@Nullable Object>> keys) {
        sql.add("(SELECT column1 AS decant_n")
                .join("", columns.size(), i -> sql.add(", column" + (i + 2) + " AS decant_" + i));
        sql.add(" FROM (VALUES ")
                .join(",", keys.size(), n -> {
                    sql.add("(" + (n + 1));
                    keys.get(n).forEach(part -> value(sql.add(","), part));
                    sql.add(")");
                })
                .add(")) AS decant_keys");
    }

    @Override
    public String forUpdate(Table table) {
        return "";
    }

    @Override
    public boolean linksUnlikeColumns() {
        return true;
    }

    @Override
    public List<Column> rowId() {
        return List.of(Column.of("_rowid_", Types.BIGINT, "INTEGER"));
    }

    @Override
    public Sql deleteOne(Table table, Consumer<Sql> condition) {
        Sql sql = new Sql(
                "DELETE FROM " + table.sql() + " WHERE _rowid_ = (SELECT _rowid_ FROM " + table.sql() + " WHERE ");
        condition.accept(sql);
        return sql.add(" LIMIT 1)");
    }

    @Override
    public Trouble trouble(SQLException error) {
        return switch (error.getErrorCode() & 0xFF) {
            case BUSY, LOCKED -> Trouble.CONTENTION;
            case ERROR -> Trouble.SYNTAX;
            default -> Trouble.OTHER;
        };
    }

    @Override
    public @Nullable Refused refusal(SQLException error, @Nullable Table table) {
        int code = error.getErrorCode() & 0xFF;
        if (code != CONSTRAINT && code != TOO_BIG && code != MISMATCH) {
            return null;
        }
        String words = describe(error);
        Matcher column = COLUMN.matcher(words);
        Refused refused = new Refused(words, column.matches() ? column.group(1) : "", words, -1);
        for (Index index : table == null ? List.<Index>of() : table.indexes()) {
            String prefix = requireNonNull(table).name() + ".";
            if (words.endsWith("UNIQUE constraint failed: " + prefix + String.join(", " + prefix, index.columns()))
                    && index.unique()) {
                refused.asDuplicateIn(table, index.name());
            }
        }
        return refused;
    }

    @Override
    public String describe(SQLException error) {
        Matcher words = WORDS.matcher(super.describe(error));
        return words.matches() ? words.group(1) : super.describe(error);
    }

    /** A number has no known unit, so it says no more about the time than NULL does. */
    private static String julianDay(String columnSql) {
        return "iif(typeof(" + columnSql + ") = 'text', julianday(" + columnSql + "), NULL)";
    }
}
