package decant.store.postgres;

import static java.util.Objects.requireNonNull;

import decant.store.Column;
import decant.store.Cursor;
import decant.store.Refused;
import decant.store.Table;
import decant.store.jdbc.Dialect;
import decant.store.jdbc.Session;
import decant.store.jdbc.Sql;
import decant.value.ArrayType;
import decant.value.JsonType;
import decant.value.Mistake;
import decant.value.OpaqueType;
import decant.value.TextType;
import decant.value.Texts;
import decant.value.Times;
import decant.value.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** COPY takes no parameters, so values go in as literals, all made by {@link #literal}. */
final class PostgresDialect extends Dialect {
    private static final Pattern PARAMETER =
            Pattern.compile("(?s)'[^']*'|\"[^\"]*\"|--[^\n]*|/\\*.*?\\*/|\\$(\\w*)\\$.*?\\$\\1\\$|\\?\\??");
    private static final Pattern COPY_LINE = Pattern.compile("COPY [^\n]*?, line (\\d+)(?:, column ([^:\n]+))?");
    private static final Pattern KEY_COLUMN = Pattern.compile("Key \\(\"?([^,()\"]+)\"?\\)=");

    /** Whatever the text holds, this is one string constant: standard_conforming_strings is on. */
    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    @Override
    public Sql value(Sql sql, @Nullable Object value) {
        if (value == null) {
            return sql.add("NULL");
        }
        boolean bare = value instanceof Long || value instanceof Integer || value instanceof BigDecimal;
        return sql.add(bare ? "(" + Texts.of(value) + ")" : literal(text(value)));
    }

    @Override
    public Sql from(Sql sql, Table table) {
        if (table.arguments().isEmpty()) {
            return sql.add(table.sql());
        }
        Iterator<@Nullable Object> arguments = table.arguments().iterator();
        sql.add(PARAMETER
                .matcher(table.sql())
                .replaceAll(token -> Matcher.quoteReplacement(
                        switch (token.group()) {
                            case "??" -> "?";
                            case "?" -> {
                                if (!arguments.hasNext()) {
                                    throw new Mistake("the query has more ? than values. Give a value for each.");
                                }
                                yield value(new Sql(""), arguments.next()).text();
                            }
                            default -> token.group();
                        })));
        if (arguments.hasNext()) {
            throw new Mistake("the query has more values than ?. Give one value for each.");
        }
        return sql;
    }

    @Override
    public void bind(PreparedStatement statement, int position, @Nullable Object value) throws SQLException {
        statement.setObject(position, value);
    }

    /** No statement has parameters here, so a question mark is an operator and must not be taken for one. */
    @Override
    public String forPreparing(String sql) {
        return PARAMETER
                .matcher(sql)
                .replaceAll(token -> Matcher.quoteReplacement(token.group().equals("?") ? "??" : token.group()));
    }

    @Override
    public Cursor open(Session session, Sql query, List<Column> columns, List<Column> key) throws SQLException {
        return new CopyCursor(session, query.text(), columns);
    }

    @Override
    public String output(String columnSql, Column column) {
        return PostgresTypes.isNative(column) ? columnSql : columnSql + "::" + PostgresTypes.carrier(column);
    }

    @Override
    public String exactOrder(String columnSql, Column column) {
        Type type = column.type();
        boolean asText = type instanceof TextType
                || type instanceof JsonType
                || type instanceof OpaqueType
                || type instanceof ArrayType;
        return asText ? columnSql + "::text COLLATE \"C\"" : columnSql;
    }

    @Override
    public void same(Sql sql, String columnSql, Column column, Object value) {
        sql.add(exactOrder(columnSql, column) + " = "
                + exactOrder(literal(text(value)) + "::" + column.declared(), column));
    }

    @Override
    public int mostKeys() {
        return 50_000;
    }

    @Override
    public int padded(int keys) {
        return keys;
    }

    @Override
    public void in(Sql sql, String columnSql, Column column, List<@Nullable Object> values) {
        sql.add(columnSql + " = ANY (" + array(column, values) + ")");
    }

    @Override
    public void keyTable(Sql sql, List<Column> columns, List<List<@Nullable Object>> keys) {
        sql.add("unnest(")
                .join(
                        ", ",
                        columns.size(),
                        i -> sql.add(array(
                                columns.get(i),
                                keys.stream()
                                        .<@Nullable Object>map(key -> key.get(i))
                                        .toList())));
        sql.add(") WITH ORDINALITY AS decant_keys (")
                .join("", columns.size(), i -> sql.add("decant_" + i + ", "))
                .add("decant_n)");
    }

    @Override
    public boolean linksUnlikeColumns() {
        return true;
    }

    @Override
    public List<Column> rowId() {
        return List.of(
                Column.of("tableoid", new OpaqueType(false), "oid"), Column.of("ctid", new OpaqueType(false), "tid"));
    }

    @Override
    public Sql deleteOne(Table table, Consumer<Sql> condition) {
        Sql sql = new Sql("DELETE FROM " + table.sql() + " WHERE (tableoid, ctid) = (SELECT tableoid, ctid FROM "
                + table.sql() + " WHERE ");
        condition.accept(sql);
        return sql.add(" LIMIT 1)");
    }

    @Override
    public Trouble trouble(SQLException error) {
        String state = String.valueOf(error.getSQLState());
        if (state.startsWith("08") || state.startsWith("57P") || state.equals("25P03") || lostInCopy(error)) {
            return Trouble.CONNECTION;
        }
        if (state.startsWith("40") || state.equals("55P03")) {
            return Trouble.CONTENTION;
        }
        return state.startsWith("42") && !state.equals("42501") ? Trouble.SYNTAX : Trouble.OTHER;
    }

    @Override
    public @Nullable Refused refusal(SQLException error, @Nullable Table table) {
        ServerErrorMessage message = serverMessage(error);
        String state = String.valueOf(error.getSQLState());
        boolean badFormat = state.equals("22P03") || state.equals("22P04") || state.equals("2200H");
        boolean data =
                state.startsWith("22") || state.startsWith("23") || state.equals("P0001") || state.equals("54000");
        if (message == null || !data || badFormat) {
            return null;
        }
        Matcher line = COPY_LINE.matcher(String.valueOf(message.getWhere()));
        Matcher key = KEY_COLUMN.matcher(String.valueOf(message.getDetail()));
        boolean located = line.find();
        String column = message.getColumn() != null
                ? message.getColumn()
                : key.find() ? key.group(1) : located ? line.group(2) : null;
        String tableName = table != null ? table.name() : message.getTable();
        // Only the messages about constraints are free of row values.
        String reason = state.startsWith("23")
                ? String.valueOf(message.getMessage())
                : "is refused by PostgreSQL (SQLSTATE " + state + ")";
        boolean wholeRow = message.getDetail() == null || message.getDetail().startsWith("Failing row");
        return new Refused(
                        reason,
                        column == null ? "" : tableName + "." + column,
                        message.getMessage() + (wholeRow ? "" : ". " + message.getDetail()),
                        located ? Integer.parseInt(line.group(1)) - 1 : -1)
                .asDuplicateIn(table, state.equals("23505") ? message.getConstraint() : null);
    }

    @Override
    public String describe(SQLException error) {
        ServerErrorMessage message = serverMessage(error);
        if (message == null) {
            return super.describe(error);
        }
        return message.getMessage() + (message.getHint() == null ? "" : ". " + message.getHint());
    }

    private static boolean lostInCopy(SQLException error) {
        return error.getCause() instanceof IOException;
    }

    private static @Nullable ServerErrorMessage serverMessage(SQLException error) {
        return error instanceof PSQLException known ? known.getServerErrorMessage() : null;
    }

    private static String array(Column column, List<@Nullable Object> values) {
        StringJoiner items = new StringJoiner(",", "{", "}");
        for (Object value : values) {
            Object typed = requireNonNull(column.type().normalize(value));
            items.add(typed instanceof Long ? typed.toString() : Texts.arrayLiteral(text(typed)));
        }
        return literal(items.toString()) + "::" + column.declared() + "[]";
    }

    private static String text(Object value) {
        if (value instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        }
        if (value instanceof Collection<?>) {
            return Texts.arrayLiteral(value);
        }
        boolean dated = value instanceof LocalDate || value instanceof LocalDateTime || value instanceof Instant;
        String text = Texts.of(dated ? Times.of(value) : value);
        if (dated && text.matches("(-\\d|0000).*")) {
            int dash = text.indexOf('-', 1);
            return String.format(
                    Locale.ROOT, "%04d%s BC", 1 - Integer.parseInt(text.substring(0, dash)), text.substring(dash));
        }
        return dated && text.startsWith("+") ? text.substring(1) : text;
    }
}
