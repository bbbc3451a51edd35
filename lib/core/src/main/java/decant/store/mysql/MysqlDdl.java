package decant.store.mysql;

import static java.util.Objects.requireNonNull;

import decant.store.Column;
import decant.store.Constraint;
import decant.store.Design;
import decant.store.ForeignKey;
import decant.store.Index;
import decant.store.jdbc.JdbcConstraints;
import decant.store.jdbc.JdbcDdl;
import decant.value.BooleanType;
import decant.value.BytesType;
import decant.value.DateType;
import decant.value.DecimalType;
import decant.value.FloatType;
import decant.value.IntegerType;
import decant.value.JsonType;
import decant.value.TextType;
import decant.value.TimeType;
import decant.value.TimestampType;
import decant.value.Type;
import decant.value.Types;
import decant.value.UuidType;
import decant.value.Years;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** MySQL or MariaDB as the source or the target of a copy. */
final class MysqlDdl extends JdbcDdl {
    private static final Extra HIDDEN =
            new Extra("", "any triggers and checks, which the server hides from a user without the right TRIGGER");
    private static final String MARIADB_EXACT = "utf8mb4_nopad_bin";

    private volatile @Nullable Set<String> collations;

    MysqlDdl(MysqlStore store) {
        super(store);
    }

    @Override
    public List<Extra> extras() {
        List<Extra> listed = extras("""
                SELECT '', CONCAT(LOWER(table_type), ' ', table_name) FROM information_schema.tables
                  WHERE table_schema = DATABASE() AND table_type IN ('VIEW', 'SEQUENCE')
                UNION ALL SELECT '', CONCAT('routine ', routine_name) FROM information_schema.routines WHERE routine_schema = DATABASE()
                UNION ALL SELECT '', CONCAT('event ', event_name) FROM information_schema.events WHERE event_schema = DATABASE()
                UNION ALL SELECT event_object_table, CONCAT('trigger ', trigger_name) FROM information_schema.triggers WHERE event_object_schema = DATABASE()
                UNION ALL SELECT table_name, CONCAT('check ', constraint_name) FROM information_schema.table_constraints
                  WHERE table_schema = DATABASE() AND constraint_type = 'CHECK'
                UNION ALL SELECT table_name, CONCAT('ON UPDATE of ', column_name) FROM information_schema.columns
                  WHERE table_schema = DATABASE() AND extra LIKE '%on update%'
                UNION ALL SELECT table_name, 'partitioning' FROM information_schema.tables
                  WHERE table_schema = DATABASE() AND create_options LIKE '%partitioned%' ORDER BY 1, 2""");
        String schema = ask(handle ->
                handle.createQuery("SELECT DATABASE()").mapTo(String.class).one());
        return ask(MysqlGrants::new).has("TRIGGER", schema)
                ? listed
                : Stream.concat(listed.stream(), Stream.of(HIDDEN)).toList();
    }

    @Override
    public Map<String, Long> lastIds() {
        return numbers("SELECT table_name, auto_increment - 1 FROM information_schema.tables"
                + " WHERE table_schema = DATABASE() AND auto_increment BETWEEN 1 AND " + Long.MAX_VALUE);
    }

    @Override
    public List<Type> candidates(Column column) {
        Type type = column.type();
        if (column.declared().startsWith("tinyint(1)")) {
            return List.of(Types.BOOLEAN, type);
        }
        if (strays(column)) {
            return List.of(type, IntegerType.signed(16));
        }
        if (type instanceof TimeType time) {
            return List.of(new TimeType(time.digits(), 23), Types.TEXT);
        }
        // Every store holds its dates, its floats and its short decimals.
        return type instanceof IntegerType || (type instanceof DecimalType decimal && decimal.precision() > 15)
                ? super.candidates(column)
                : List.of(type);
    }

    /** A blank year is 0. */
    @Override
    public boolean strays(Column column) {
        return column.declared().startsWith("year");
    }

    @Override
    public String doubt(Column column) {
        String name = dialect.quote(column.name());
        if (strays(column)) {
            return name + " = 0";
        }
        if (column.type() instanceof IntegerType integer) {
            return name + " NOT BETWEEN 0 AND " + (integer.beyondLong() ? Long.MAX_VALUE : 1);
        }
        return column.type() instanceof TimeType
                ? name + " NOT BETWEEN TIME '00:00:00' AND TIME '23:59:59'"
                : super.doubt(column);
    }

    @Override
    public String unquote(String quoted) {
        return Pattern.compile("(?s)''|\\\\.")
                .matcher(quoted)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        switch (escape.group().charAt(1)) {
                            case 'n' -> "\n";
                            case 'r' -> "\r";
                            case '0' -> "\0";
                            case 'Z' -> "\032";
                            default -> escape.group().substring(1);
                        }));
    }

    @Override
    public Set<String> marked() {
        return words(
                "SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() AND table_comment = "
                        + constant(MARK));
    }

    @Override
    public boolean fits(String name) {
        return name.length() <= 64;
    }

    @Override
    public Type nearest(Type type) {
        if (type instanceof DecimalType decimal) {
            boolean within = decimal.precision() > 0 && decimal.precision() <= 65 && decimal.scale() <= 30;
            return new DecimalType(
                    within ? decimal.precision() : 65, within ? decimal.scale() : 30, DecimalType.Range.FINITE);
        }
        if (type instanceof TimestampType timestamp) {
            return new TimestampType(timestamp.zoned(), Math.min(6, timestamp.digits()), Years.FOUR_DIGITS);
        }
        return type instanceof FloatType floating
                ? new FloatType(floating.single(), false)
                : type instanceof DateType ? new DateType(Years.FOUR_DIGITS) : type;
    }

    /** InnoDB's 3,072 bytes at four to a character, less some room for the key's other columns. */
    @Override
    public int mostKeyLength() {
        return 750;
    }

    @Override
    public boolean knows(Column column) {
        return column.collation() != null
                ? collations().contains(column.collation())
                : !column.declared().matches("uuid|inet[46]") || collations().contains(MARIADB_EXACT);
    }

    @Override
    public String createSql(Design table, List<ForeignKey> keys, boolean marked) {
        return definition(table, true, keys, "")
                + " ENGINE = InnoDB ROW_FORMAT = DYNAMIC CHARACTER SET utf8mb4 COLLATE "
                + (collations().contains(MARIADB_EXACT) ? MARIADB_EXACT : "utf8mb4_0900_bin")
                + (table.lastId() > 0 ? " AUTO_INCREMENT = " + Long.toUnsignedString(table.lastId() + 1) : "")
                + (marked ? " COMMENT = " + constant(MARK) : "");
    }

    @Override
    public Constraint foreignKey(ForeignKey key) {
        return constraint(
                Constraint.Kind.FOREIGN_KEY,
                key.table(),
                key.name(),
                requireNonNull(addSql(key)),
                JdbcConstraints.orphanSql(dialect, key));
    }

    /** An index that is not unique finds the same rows by the start of a long column. */
    @Override
    protected String indexed(Design table, Index index, Design.Part part) {
        long share = mostKeyLength() / index.columns().size();
        long length = length(part.type());
        boolean cut = !index.unique() && (length > share || type(table, part).matches("(?s)\\w*(text|blob)\\b.*"));
        boolean whole = part.keyed()
                && length > 0
                && length <= mostKeyLength()
                && index.columns().size() == 1;
        return dialect.quote(part.name())
                + (cut && !whole ? "(" + Math.min(Math.min(191, share), length > 0 ? length : share) + ")" : "");
    }

    @Override
    protected String declare(Design table, Design.Part part) {
        boolean counts = part.serial() && table.key().indexOf(part.name()) == 0;
        return type(table, part) + (counts ? " AUTO_INCREMENT" : part.nullable() ? " NULL" : "");
    }

    @Override
    protected String defaultSql(Design.Part part, Object value) {
        if (value == Design.Clock.NOW) {
            return part.type() instanceof TimestampType timestamp
                    ? "CURRENT_TIMESTAMP(" + timestamp.digits() + ")"
                    : "(CURRENT_DATE)";
        }
        String sql = constant(
                        value instanceof Instant instant ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC) : value)
                .replace("\\", "\\\\");
        // MySQL takes a default for text or JSON only as an expression.
        return part.type() instanceof JsonType || (part.type() instanceof TextType text && text.length() == 0)
                ? "(" + sql + ")"
                : sql;
    }

    private static String type(Design table, Design.Part part) {
        Column original = part.original();
        Type type = part.type();
        if (original != null) {
            return original.declared() + (original.collation() == null ? "" : " COLLATE " + original.collation());
        }
        if (type instanceof IntegerType integer) {
            // Both ends of a foreign key must have the very same type.
            return part.keyed() || integer.max() > Integer.MAX_VALUE
                    ? "bigint"
                    : integer.max() > Short.MAX_VALUE ? "int" : "smallint";
        }
        if (type instanceof DecimalType decimal) {
            return "decimal(" + decimal.precision() + "," + decimal.scale() + ")";
        }
        if (type instanceof FloatType floating) {
            return floating.single() ? "float" : "double";
        }
        if (type instanceof TextType text && text.length() > 0) {
            return part.keyed() || hasRoom(table)
                    ? "varchar(" + text.length() + ")"
                    : text.length() < 16_000 ? "text" : "longtext";
        }
        if (type instanceof BytesType bytes) {
            return bytes.length() > 0 ? "varbinary(" + bytes.length() + ")" : "longblob";
        }
        if (type instanceof TimestampType timestamp) {
            return "datetime(" + timestamp.digits() + ")";
        }
        return Map.<Class<?>, String>of(
                        BooleanType.class,
                        "tinyint(1)",
                        DateType.class,
                        "date",
                        TimeType.class,
                        "time(6)",
                        UuidType.class,
                        "char(36)")
                .getOrDefault(type.getClass(), "longtext");
    }

    /** Whether its text can be VARCHAR: a row may declare 65,535 bytes, and short columns must fit half a page. */
    private static boolean hasRoom(Design table) {
        long[] bytes = table.parts().stream()
                .mapToLong(part -> 4 * length(part.type()))
                .toArray();
        return Arrays.stream(bytes).sum() < 60_000
                && Arrays.stream(bytes)
                                .map(size -> size > 0 && size < 256 ? size + 1 : 22)
                                .sum()
                        < 7500;
    }

    private static long length(Type type) {
        return type instanceof TextType text ? text.length() : type instanceof BytesType bytes ? bytes.length() : 0;
    }

    private Set<String> collations() {
        Set<String> names = collations;
        if (names == null) {
            names = words("SELECT collation_name FROM information_schema.collations");
            collations = names;
        }
        return names;
    }
}
