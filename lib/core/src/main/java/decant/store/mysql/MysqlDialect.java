package decant.store.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import decant.store.Column;
import decant.store.Cursor;
import decant.store.Index;
import decant.store.Refused;
import decant.store.Table;
import decant.store.jdbc.Dialect;
import decant.store.jdbc.ResultCursor;
import decant.store.jdbc.Session;
import decant.store.jdbc.Sql;
import decant.value.BytesType;
import decant.value.FloatType;
import decant.value.IntegerType;
import decant.value.JsonType;
import decant.value.Malformed;
import decant.value.TextType;
import decant.value.Texts;
import decant.value.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MySQL's SQL and errors. */
final class MysqlDialect extends Dialect {
    private static final Set<Integer> CONNECTION_ERRORS =
            Set.of(1053, 1152, 1158, 1159, 1160, 1161, 1317, 1927, 2006, 2013, 4031);
    private static final Set<Integer> SYNTAX_ERRORS = Set.of(1052, 1054, 1060, 1064, 1146, 1305);

    /** Data errors whose SQLSTATE does not say so. */
    private static final Set<Integer> DATA_ERRORS = Set.of(1118, 1265, 1300, 1366, 1644, 3819, 3988, 4025);

    private static final Pattern COLUMN =
            Pattern.compile("(?i)(?:column (?:`[^`]*`\\.)*|FOREIGN KEY \\()['`]([^'`]+)['`]");
    private static final Pattern DUPLICATE = Pattern.compile("(?s)Duplicate entry .* for key '(?:[^'.]*\\.)?([^']*)'");

    @Override
    public String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    public String output(String columnSql, Column column) {
        return MysqlTypes.output(columnSql, column);
    }

    @Override
    public Cursor open(Session session, Sql query, List<Column> columns, List<Column> key) throws SQLException {
        boolean large = columns.stream().anyMatch(MysqlTypes::isLarge);
        return new ResultCursor(
                session,
                query,
                large ? 1 : 256,
                columns.stream().map(MysqlTypes::decoder).toList());
    }

    @Override
    public void bind(PreparedStatement statement, int position, @Nullable Object value) throws SQLException {
        if (value instanceof Long whole) {
            statement.setLong(position, whole);
        } else if (value instanceof String text) {
            statement.setString(position, text);
        } else if (value instanceof BigDecimal number) {
            statement.setBigDecimal(position, number);
        } else if (value instanceof byte[] bytes) {
            statement.setBytes(position, bytes);
        } else if (value instanceof Malformed malformed) {
            statement.setBytes(position, malformed.bytes());
        } else if (value instanceof Instant instant) {
            bind(statement, position, LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            statement.setObject(position, value);
        } else {
            // The driver would move a time by the JVM's zone; text it leaves alone.
            statement.setString(position, Texts.of(value));
        }
    }

    /** Sorting looks at only the start of a long value, so a checksum of all of it follows. */
    @Override
    public String exactOrder(String columnSql, Column column) {
        Type type = column.type();
        if (type instanceof TextType || type instanceof BytesType || type instanceof JsonType) {
            String bytes = "CAST(" + columnSql + " AS BINARY)";
            return "LEFT(" + bytes + ", 200), LENGTH(" + bytes + "), CRC32(" + bytes + ")";
        }
        return columnSql;
    }

    @Override
    public void same(Sql sql, String columnSql, Column column, Object value) {
        if (column.type() instanceof TextType) {
            sql.add("CAST(CONVERT(" + columnSql + " USING utf8mb4) AS BINARY) = ")
                    .bind(Texts.of(value).getBytes(UTF_8));
        } else if (column.type() instanceof JsonType) {
            sql.add(columnSql + " = CAST(").bind(value).add(" AS JSON)");
        } else {
            sql.add(columnSql + " = ").bind(value instanceof Float single ? (Object) single.doubleValue() : value);
        }
    }

    @Override
    public boolean comparable(Column column, Object value) {
        return MysqlTypes.isZeroDate(column, value) || super.comparable(column, value);
    }

    @Override
    public boolean pageable(Column column) {
        return super.pageable(column) && !column.declared().startsWith("bit") && !MysqlTypes.isLarge(column);
    }

    /** Spelled out, as the optimizer makes no range of a row comparison. */
    @Override
    public void beyond(Sql sql, List<String> key, List<@Nullable Object> values, boolean above) {
        spellOut(sql, key, i -> sql.bind(values.get(i)), above);
    }

    @Override
    public String undated(String columnSql, Column column) {
        return columnSql + " IS NULL"
                + (column.type() instanceof IntegerType ? "" : " OR " + columnSql + " < '1000-01-01'");
    }

    @Override
    public int mostKeys() {
        return 512;
    }

    /** Without an index each statement reads the whole table, which costs more than a long statement does. */
    @Override
    public int mostKeys(Table table, List<Column> by) {
        return table.isIndexed(by)
                ? mostKeys()
                : Math.min(4096, Integer.highestOneBit(65_535 / Math.max(1, by.size())));
    }

    /**
     * The keys are given their columns' types within the table, and the limit keeps that from being merged into the join.
     * Only so can the server index them; otherwise it compares every row of an unindexed table with every key.
     */
    @Override
    public void keyTable(Sql sql, List<Column> columns, List<List<@Nullable Object>> keys) {
        sql.add("(SELECT decant_n")
                .join(
                        "",
                        columns.size(),
                        i -> sql.add(", " + typed("decant_" + i, columns.get(i)) + " AS decant_" + i));
        sql.add(" FROM (")
                .join(" UNION ALL ", keys.size(), n -> {
                    sql.add("SELECT " + (n + 1) + (n == 0 ? " AS decant_n" : ""));
                    for (int i = 0; i < columns.size(); i++) {
                        sql.add(", ").bind(keys.get(n).get(i)).add(n == 0 ? " AS decant_" + i : "");
                    }
                })
                .add(") AS decant_given LIMIT " + keys.size() + ") AS decant_keys");
    }

    /** Rows that a transaction has deleted count for nothing in a plan, yet a scan has to pass each of them. */
    @Override
    public @Nullable String joinFromKeys(Table table, List<Column> by) {
        List<String> names = Column.names(by);
        boolean covered = table.indexes().stream()
                .filter(Index::plain)
                .anyMatch(index ->
                        index.columns().stream().limit(names.size()).toList().containsAll(names));
        return covered ? " STRAIGHT_JOIN " : null;
    }

    @Override
    public Sql deleteOne(Table table, Consumer<Sql> condition) {
        Sql sql = new Sql("DELETE FROM " + table.sql() + " WHERE ");
        condition.accept(sql);
        return sql.add(" LIMIT 1");
    }

    @Override
    public Trouble trouble(SQLException error) {
        if (error instanceof java.sql.BatchUpdateException && error.getCause() instanceof SQLException cause) {
            return trouble(cause);
        }
        int code = error.getErrorCode();
        if (String.valueOf(error.getSQLState()).startsWith("08")
                || CONNECTION_ERRORS.contains(code)
                || error.getCause() instanceof IOException) {
            return Trouble.CONNECTION;
        }
        return code == 1205 || code == 1213
                ? Trouble.CONTENTION
                : SYNTAX_ERRORS.contains(code) ? Trouble.SYNTAX : Trouble.OTHER;
    }

    @Override
    public @Nullable Refused refusal(SQLException error, @Nullable Table table) {
        if (error instanceof java.sql.BatchUpdateException && error.getCause() instanceof SQLException cause) {
            return refusal(cause, table);
        }
        String state = String.valueOf(error.getSQLState());
        boolean data = state.startsWith("22") || state.startsWith("23") || state.equals("45000");
        if (!data && !DATA_ERRORS.contains(error.getErrorCode()) && !(error instanceof SQLWarning)) {
            return null;
        }
        String words = describe(error);
        Matcher duplicate = DUPLICATE.matcher(words);
        if (duplicate.matches() && table != null) {
            String column = table.indexes().stream()
                    .filter(index -> index.name().equals(duplicate.group(1))
                            && index.columns().size() == 1)
                    .map(index -> table.name() + "." + index.columns().get(0))
                    .findFirst()
                    .orElse("");
            return new Refused(
                            "is a duplicate for the unique key " + duplicate.group(1) + " of " + table.name(),
                            column,
                            words,
                            -1)
                    .asDuplicateIn(table, duplicate.group(1));
        }
        Matcher column = COLUMN.matcher(words);
        boolean valueFree = state.startsWith("23") || error.getErrorCode() == 3819;
        return new Refused(
                valueFree ? words : "is refused by MySQL (error " + error.getErrorCode() + ")",
                column.find() && table != null ? table.name() + "." + column.group(1) : "",
                words,
                -1);
    }

    @Override
    public String describe(SQLException error) {
        return super.describe(error).replaceFirst("^\\(conn=\\d+\\) ", "");
    }

    private static String typed(String keySql, Column column) {
        String collation = column.collation();
        if (column.type() instanceof FloatType floating && floating.single()) {
            return "CAST(" + keySql + " AS FLOAT)";
        }
        return collation == null
                ? keySql
                : "CONVERT(" + keySql + " USING " + collation.replaceFirst("_.*", "") + ") COLLATE " + collation;
    }
}
