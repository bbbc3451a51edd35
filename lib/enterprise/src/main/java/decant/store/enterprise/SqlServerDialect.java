package decant.store.enterprise;

import decant.store.Column;
import decant.store.Table;
import decant.store.generic.Link;
import decant.store.generic.Reported;
import decant.store.jdbc.Session;
import decant.store.jdbc.Sql;
import decant.value.BooleanType;
import decant.value.BytesType;
import decant.value.DateType;
import decant.value.DecimalType;
import decant.value.FloatType;
import decant.value.IntegerType;
import decant.value.OpaqueType;
import decant.value.TextType;
import decant.value.Texts;
import decant.value.TimeType;
import decant.value.TimestampType;
import decant.value.Type;
import decant.value.UuidType;
import decant.value.Years;
import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** SQL Server's SQL, types and errors. */
final class SqlServerDialect extends VendorDialect {
    /** A call may have 2,100, of which the driver takes two. */
    static final int MOST_PARAMETERS = 2048;

    private static final DateTimeFormatter ISO =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSS", Locale.ROOT);
    private static final LocalDateTime LAST_SMALL = LocalDateTime.of(2079, 6, 6, 23, 59);
    private static final Set<Integer> SYNTAX =
            Set.of(102, 105, 156, 174, 195, 207, 208, 209, 1033, 4104, 4121, 4145, 8155, 8156);

    private static final Errors ERRORS = new Errors(
            Set.of(233, 596, 6005, 10053, 10054, 40197, 40501, 40613),
            Set.of(1205, 1222, 3960),
            SYNTAX::contains,
            code -> switch (code) {
                case 2601, 2627 -> DUPLICATE;
                case 515 -> NULL;
                case 511, 1946, 2628, 8152 -> TOO_LONG;
                case 220, 232, 242, 8115 -> OUT_OF_RANGE;
                case 547 -> "conflicts with a check or a foreign key";
                default -> code >= 50_000 ? RAISED : null;
            },
            Pattern.compile("(?:constraint|unique index) ['\"]([^'\"]+)['\"]"));

    SqlServerDialect(Link link) {
        super(link, ERRORS);
    }

    @Override
    public Column column(String name, Reported reported) {
        Type type = switch (reported.name()) {
            case "tinyint" -> IntegerType.unsigned(8);
            case "real" -> new FloatType(true, false);
            case "float" -> new FloatType(false, false);
            case "binary" -> new BytesType(reported.precision(), true);
            case "date" -> new DateType(YEARS);
            case "smalldatetime" -> new TimestampType(false, 0, new Years(1900, 2079));
            case "datetime" -> new TimestampType(false, 3, new Years(1753, 9999));
            case "datetime2" -> new TimestampType(false, reported.scale(), YEARS);
            case "datetimeoffset" -> new TimestampType(true, reported.scale(), YEARS);
            case "xml", "json" -> new OpaqueType(false);
            default -> reported.type();
        };
        return Column.of(name, type, reported.name());
    }

    /**
     * Each parameter is cast. In a list of rows, decimals would else be rounded to a common scale. A datetime equals no
     * datetime2 but by chance. And under a SQL collation, varchar sorts one way and compares with nvarchar in another.
     */
    @Override
    public Sql operand(Sql sql, Column column, @Nullable Object value) {
        String operand = "?";
        if (column.type() instanceof TextType && column.collation() != null) {
            operand += " COLLATE " + column.collation();
        } else if (column.declared().endsWith("datetime")) {
            operand = "CAST(? AS " + finestTime() + ")";
        }
        return sql.add("CAST(" + operand + " AS " + cast(column) + ")", List.of(new Cell(column, value)));
    }

    /** A type that holds the column's values. It is never short, as a cast cuts without an error. */
    String cast(Column column) {
        Type type = column.type();
        if (type instanceof DecimalType decimal) {
            return "decimal(" + (decimal.precision() == 0 ? 38 : decimal.precision()) + "," + decimal.scale() + ")";
        }
        if (type instanceof TimestampType time) {
            return column.declared().endsWith("datetime")
                    ? column.declared()
                    : time.zoned() ? "datetimeoffset(7)" : finestTime();
        }
        if (type instanceof TextType text) {
            boolean narrow = column.collation() != null && !isNational(column);
            return (narrow ? "varchar(" : "nvarchar(")
                    + (text.length() == 0 || text.length() > 2000 ? "max" : narrow ? "8000" : "4000") + ")";
        }
        if (type instanceof BytesType) {
            return column.declared().matches("varbinary\\(\\d+\\)") || !isLarge(column)
                    ? "varbinary(8000)"
                    : "varbinary(max)";
        }
        if (type instanceof FloatType floating) {
            return floating.single() ? "real" : "float";
        }
        return Map.<Class<?>, String>of(
                        IntegerType.class, "bigint",
                        BooleanType.class, "bit",
                        DateType.class, "date",
                        TimeType.class, "time(7)",
                        UuidType.class, "uniqueidentifier")
                .getOrDefault(type.getClass(), "nvarchar(max)");
    }

    /** Decimals and times go as text: exactly, and as parameters of one type, so that the plan is used again. */
    @Override
    void bind(PreparedStatement statement, int position, Column column, Object value) throws SQLException {
        if (value instanceof Instant instant) {
            statement.setNString(position, ISO.format(instant.atOffset(ZoneOffset.UTC)) + "+00:00");
        } else if (value instanceof LocalDateTime time) {
            statement.setNString(position, ISO.format(time));
        } else if (nullType(column.type()) == JDBCType.NVARCHAR.getVendorTypeNumber()) {
            statement.setNString(position, Texts.of(value));
        } else {
            bind(statement, position, value);
        }
    }

    @Override
    int nullType(Type type) {
        JDBCType bound = type instanceof FloatType floating
                ? (floating.single() ? JDBCType.REAL : JDBCType.DOUBLE)
                : Map.<Class<?>, JDBCType>of(
                                IntegerType.class, JDBCType.BIGINT,
                                BooleanType.class, JDBCType.BIT,
                                BytesType.class, JDBCType.VARBINARY)
                        .getOrDefault(type.getClass(), JDBCType.NVARCHAR);
        return bound.getVendorTypeNumber();
    }

    @Override
    @Nullable
    String fault(Column column, Object value) {
        if (value instanceof LocalDateTime time && column.declared().equals("datetime")) {
            int last = time.get(ChronoField.MILLI_OF_SECOND) % 10;
            return last == 0 || last == 3 || last == 7 ? null : "would be rounded to a 300th of a second";
        }
        if (value instanceof LocalDateTime time && column.declared().equals("smalldatetime")) {
            return time.isAfter(LAST_SMALL)
                    ? "is after 2079-06-06"
                    : time.getSecond() == 0 ? null : "would be rounded to a minute";
        }
        return null;
    }

    @Override
    Charset charset(Session session, Column column) {
        int page = session.jdbi(
                handle -> handle.select("SELECT CAST(COLLATIONPROPERTY(?, 'CodePage') AS int)", column.collation())
                        .mapTo(int.class)
                        .one());
        return Charset.forName(page == 65001 ? "UTF-8" : (page < 874 ? "cp" : "windows-") + page);
    }

    @Override
    String finestTime() {
        return "datetime2(7)";
    }

    @Override
    String anyOrder() {
        return " ORDER BY (SELECT NULL)";
    }

    /** Bytes are compared as if padded with zeros, so the length follows. */
    @Override
    public String exactOrder(String columnSql, Column column) {
        String bytes = bytes(columnSql, column);
        return bytes.equals(columnSql) ? columnSql : bytes + ", DATALENGTH(" + bytes + ")";
    }

    @Override
    public void same(Sql sql, String columnSql, Column column, Object value) {
        Sql operand = operand(new Sql(""), column, value);
        String ours = bytes(columnSql, column);
        String given = bytes(operand.text(), column);
        sql.add(ours + " = " + given, operand.parameters());
        if (!ours.equals(columnSql)) {
            sql.add(" AND DATALENGTH(" + ours + ") = DATALENGTH(" + given + ")", operand.parameters());
        }
    }

    /** The old large types cannot be compared. */
    @Override
    public String equal(String columnSql, String keySql, Column column) {
        boolean old = column.declared().matches("n?text|image|xml|json");
        return super.equal(old ? "CAST(" + columnSql + " AS " + cast(column) + ")" : columnSql, keySql, column);
    }

    @Override
    public int mostKeys(Table table, List<Column> by) {
        return Math.min(512, Integer.highestOneBit(2000 / Math.max(1, by.size())));
    }

    @Override
    public void keyTable(Sql sql, Table table, List<Column> columns, List<List<@Nullable Object>> keys) {
        rows(sql, "decant_keys", columns, keys);
    }

    /** Adds a table of these rows, with the columns that {@link #keyTable} has. */
    Sql rows(Sql sql, String name, List<Column> columns, List<List<@Nullable Object>> rows) {
        sql.add("(VALUES ")
                .join(", ", rows.size(), n -> {
                    sql.add("(" + (n + 1));
                    for (int i = 0; i < columns.size(); i++) {
                        operand(sql.add(", "), columns.get(i), rows.get(n).get(i));
                    }
                    sql.add(")");
                })
                .add(") " + name + " (decant_n");
        IntStream.range(0, columns.size()).forEach(i -> sql.add(", decant_" + i));
        return sql.add(")");
    }

    @Override
    public String lockHint() {
        return " WITH (UPDLOCK, ROWLOCK)";
    }

    @Override
    public String forUpdate(Table table) {
        return "";
    }

    @Override
    public Sql deleteOne(Table table, Consumer<Sql> condition) {
        Sql sql = new Sql("DELETE TOP (1) FROM " + table.sql() + " WHERE ");
        condition.accept(sql);
        return sql;
    }

    /** The driver reports the error of a later statement only to one who asks for its result. GO ends a batch. */
    @Override
    public int execute(Connection connection, String sql) throws SQLException {
        List<Integer> counts = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            for (String batch : sql.split("(?im)^\\h*GO\\h*$", -1)) {
                for (boolean rows = !batch.isBlank() && statement.execute(batch);
                        !batch.isBlank() && (rows || statement.getUpdateCount() != -1);
                        rows = statement.getMoreResults()) {
                    counts.add(statement.getUpdateCount());
                }
            }
        }
        return counts.isEmpty() ? 0 : counts.get(0);
    }

    @Override
    public String describe(SQLException error) {
        return super.describe(error)
                .replaceFirst(" (The duplicate key value is|Truncated value:).*", "")
                .replaceFirst("value '.*' to data type", "value to data type");
    }

    /** Text and bytes as bytes of any length; any other value as it is. */
    private static String bytes(String sql, Column column) {
        Type type = column.type();
        if (type instanceof TextType || type instanceof OpaqueType) {
            String text = "CAST(" + sql + " AS nvarchar(max))";
            boolean padded = type instanceof TextType declared && declared.padded();
            return "CAST(" + (padded ? "RTRIM(" + text + ")" : text) + " AS varbinary(max))";
        }
        return type instanceof BytesType ? "CAST(" + sql + " AS varbinary(max))" : sql;
    }
}
