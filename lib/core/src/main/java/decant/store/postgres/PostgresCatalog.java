package decant.store.postgres;

import decant.store.Column;
import decant.store.ForeignKey;
import decant.store.Index;
import decant.store.Table;
import decant.store.jdbc.Catalog;
import decant.store.jdbc.Dialect;
import decant.store.jdbc.Session;
import decant.value.ArrayType;
import decant.value.DecimalType;
import decant.value.EnumType;
import decant.value.OpaqueType;
import decant.value.TextType;
import decant.value.Type;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** Tables as pg_catalog describes them. */
final class PostgresCatalog extends Catalog {
    private static final int FIRST_USER_OID = 16_384;
    private static final Pattern NEXTVAL = Pattern.compile("nextval\\('(.*)'(::regclass)?\\)");

    /** A table's name, with its schema only where the search path would not find it. */
    private static final String NAME = "CASE WHEN pg_table_is_visible(%1$s.oid) THEN %1$s.relname::text"
            + " ELSE (SELECT nspname FROM pg_namespace WHERE oid = %1$s.relnamespace) || '.' || %1$s.relname END";

    /** A table's rows are also those of the tables that it is a part of, and of its own parts. */
    private static final String REFERS_TO_KIN = """
            confrelid IN (WITH RECURSIVE own (id) AS (SELECT ?::regclass::oid),
              above (id) AS (TABLE own UNION SELECT inhparent FROM above JOIN pg_inherits ON inhrelid = id),
              below (id) AS (TABLE own UNION SELECT inhrelid FROM below JOIN pg_inherits ON inhparent = id)
            TABLE above UNION TABLE below)""";

    private static final String COLUMN_NAMES =
            "ARRAY(SELECT attname::text FROM unnest(%s) WITH ORDINALITY k (num, place)"
                    + " JOIN pg_attribute ON attrelid = %s AND attnum = num ORDER BY place)";

    private static final String TYPE = """
            typname, typtype, typbasetype, typtypmod, CASE WHEN typcategory = 'A' AND typname ~ '^_' THEN typelem END,
            format_type(t.oid, nullif(%1$s, -1)), typnotnull, pg_get_expr(typdefaultbin, 0),
            ARRAY(SELECT enumlabel::text FROM pg_enum WHERE enumtypid = t.oid ORDER BY enumsortorder), %1$s""";

    private record Head(String oid, String name, String sql, Set<Table.Trait> traits, long rows) {}

    private record Resolved(
            Type type,
            String declared,
            boolean notNull,
            @Nullable String defaultSql) {}

    private final Map<List<Long>, Resolved> builtIn = new ConcurrentHashMap<>();

    /** The sequence, as SQL names it, that a default draws from; null if it is any other default. */
    static @Nullable String sequenceOf(@Nullable String defaultSql) {
        Matcher call = NEXTVAL.matcher(String.valueOf(defaultSql));
        return call.matches() ? call.group(1).replace("''", "'") : null;
    }

    @Override
    public List<String> names(Session session, boolean views) {
        return session.jdbi(handle -> handle.createQuery("SELECT " + NAME.formatted("c") + """
                         FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
                        WHERE (relkind IN ('r', 'p') AND NOT relispartition OR :views AND relkind IN ('v', 'm', 'f'))
                          AND nspname !~ '^pg_' AND nspname <> 'information_schema' ORDER BY 1""")
                .bind("views", views)
                .mapTo(String.class)
                .list());
    }

    @Override
    public @Nullable Table find(Session session, String name) {
        return findAll(session, List.of(name)).stream().findFirst().orElse(null);
    }

    @Override
    protected List<Table> findAll(Session session, List<String> names) {
        Dialect dialect = session.dialect();
        return session.jdbi(handle -> {
            List<Head> heads = handle.createQuery("SELECT c.oid, " + NAME.formatted("c") + """
                            , format('%I.%I', nspname, relname), relkind IN ('r', 'p'), greatest(reltuples, 0)::bigint,
                              EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal AND tgenabled <> 'D')
                            FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
                            WHERE c.oid = ANY (ARRAY(SELECT coalesce(to_regclass(whole), to_regclass(split))::oid
                              FROM unnest(:whole, :split) u (whole, split))) AND relkind IN ('r', 'p', 'v', 'm', 'f')""")
                    .bindArray(
                            "whole",
                            String.class,
                            names.stream().map(dialect::quote).toList())
                    .bindArray(
                            "split",
                            String.class,
                            names.stream()
                                    .map(name -> Stream.of(name.split("\\.", 2))
                                            .map(dialect::quote)
                                            .collect(Collectors.joining(".")))
                                    .toList())
                    .map((row, context) -> {
                        Set<Table.Trait> traits = EnumSet.noneOf(Table.Trait.class);
                        if (!row.getBoolean(4)) {
                            traits.add(Table.Trait.DERIVED);
                        }
                        if (row.getBoolean(6)) {
                            traits.add(Table.Trait.TRIGGERS);
                        }
                        return new Head(row.getString(1), row.getString(2), row.getString(3), traits, row.getLong(5));
                    })
                    .list();
            if (heads.isEmpty()) {
                return List.of();
            }
            String oids = heads.stream().map(Head::oid).collect(Collectors.joining(",", "{", "}"));
            Function<String, List<Column>> columns = columns(handle, oids);
            Function<String, List<Index>> indexes = indexes(handle, oids);
            Function<String, List<ForeignKey>> keys =
                    byTable(foreignKeys(handle, "conrelid = ANY (?::oid[])", oids), PostgresCatalog::foreignKey);
            return heads.stream()
                    .map(head -> new Table(
                            head.name(),
                            head.sql(),
                            List.of(),
                            columns.apply(head.oid()),
                            indexes.apply(head.oid()),
                            keys.apply(head.oid()),
                            head.traits(),
                            head.rows()))
                    .toList();
        });
    }

    @Override
    public List<ForeignKey> referrers(Session session, Table table) {
        return session.jdbi(handle -> foreignKeys(handle, REFERS_TO_KIN, table.sql())
                .map(PostgresCatalog::foreignKey)
                .list());
    }

    @Override
    public String identity(Session session) {
        return "PostgreSQL database "
                + session.jdbi(handle -> handle.createQuery("SELECT current_database()")
                        .mapTo(String.class)
                        .one());
    }

    @Override
    protected Column column(Session session, ResultSet result, int position) throws SQLException {
        long oid = Integer.toUnsignedLong(
                result.unwrap(org.postgresql.jdbc.PgResultSet.class).getColumnOID(position));
        Resolved type = session.jdbi(handle -> resolve(handle, oid, -1));
        return Column.of(result.getMetaData().getColumnLabel(position), type.type(), type.declared());
    }

    private Function<String, List<Column>> columns(Handle handle, String oids) {
        return byTable(handle.select("SELECT " + TYPE.formatted("atttypmod") + """
                        , attname, attnotnull, attgenerated <> '',
                          CASE WHEN attidentity = '' THEN pg_get_expr(adbin, adrelid)
                            ELSE format('nextval(%L)', pg_get_serial_sequence(attrelid::regclass::text, attname)) END, attrelid
                        FROM pg_attribute JOIN pg_type t ON t.oid = atttypid LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
                        WHERE attrelid = ANY (?::oid[]) AND attnum > 0 AND NOT attisdropped ORDER BY attnum""", oids), (row, context) -> {
            Resolved type = resolve(handle, row);
            String defaultSql = row.getString(14) != null ? row.getString(14) : type.defaultSql();
            Column.Fill fill = row.getBoolean(13)
                    ? Column.Fill.COMPUTED
                    : sequenceOf(defaultSql) != null
                            ? Column.Fill.SERIAL
                            : defaultSql != null ? Column.Fill.DEFAULT : Column.Fill.NOTHING;
            boolean nullable = !row.getBoolean(12) && !type.notNull();
            return new Column(row.getString(11), type.type(), type.declared(), nullable, fill, defaultSql, null);
        });
    }

    private Resolved resolve(Handle handle, long oid, int modifier) {
        List<Long> id = List.of(oid, (long) modifier);
        Resolved known = builtIn.get(id);
        if (known != null) {
            return known;
        }
        Resolved resolved = handle.createQuery(
                        "SELECT " + TYPE.formatted(":modifier") + " FROM pg_type t WHERE oid = :oid")
                .bind("modifier", modifier)
                .bind("oid", oid)
                .map((row, context) -> resolve(handle, row))
                .one();
        if (oid < FIRST_USER_OID) {
            builtIn.put(id, resolved);
        }
        return resolved;
    }

    /** From a row that starts with {@link #TYPE}. A domain resolves to its base type, whose binary form it shares. */
    private Resolved resolve(Handle handle, ResultSet row) throws SQLException {
        if (row.getString(2).equals("d")) {
            Resolved base = resolve(handle, row.getLong(3), row.getInt(4));
            return new Resolved(base.type(), base.declared(), base.notNull() || row.getBoolean(7), row.getString(8));
        }
        int modifier = row.getInt(10);
        Type type = row.getString(2).equals("e")
                ? new EnumType(strings(row, 9), false)
                : row.getLong(5) == 0
                        ? PostgresTypes.of(row.getString(1), modifier)
                        : arrayOf(resolve(handle, row.getLong(5), modifier).type(), row.getLong(5));
        // Without a length, "character" and "bit" would mean a length of one.
        String declared =
                row.getString(6).replaceFirst("^character(?=\\[|$)", "bpchar").replaceFirst("^bit(?=\\[|$)", "varbit");
        return new Resolved(type, declared, false, null);
    }

    private static Type arrayOf(Type element, long elementOid) {
        boolean carried = element instanceof TextType || element instanceof EnumType || element instanceof DecimalType;
        return element instanceof OpaqueType || (elementOid >= FIRST_USER_OID && !carried)
                ? new OpaqueType(true)
                : new ArrayType(element);
    }

    private static Function<String, List<Index>> indexes(Handle handle, String oids) {
        return byTable(
                handle.select(
                        "SELECT relname, "
                                + COLUMN_NAMES.formatted("(indkey::int2[])[0 : indnkeyatts - 1]", "indrelid") + """
                        , indisunique, indisprimary, indexprs IS NULL AND indpred IS NULL AND amname = 'btree', indrelid
                        FROM pg_index JOIN pg_class c ON c.oid = indexrelid JOIN pg_am a ON a.oid = relam
                        WHERE indrelid = ANY (?::oid[]) AND indisvalid ORDER BY relname""",
                        oids),
                (row, context) -> new Index(
                        row.getString(1), strings(row, 2), row.getBoolean(3), row.getBoolean(4), row.getBoolean(5)));
    }

    private static Query foreignKeys(Handle handle, String condition, String value) {
        return handle.select(
                "SELECT conname, " + NAME.formatted("c") + ", " + COLUMN_NAMES.formatted("conkey", "conrelid")
                        + ", " + NAME.formatted("p") + ", " + COLUMN_NAMES.formatted("confkey", "confrelid")
                        + """
                        , confdeltype, confupdtype, conrelid
                        FROM pg_constraint JOIN pg_class c ON c.oid = conrelid JOIN pg_class p ON p.oid = confrelid
                        WHERE contype = 'f' AND conparentid = 0 AND %s ORDER BY conname""".formatted(condition),
                value);
    }

    private static ForeignKey foreignKey(ResultSet row, StatementContext context) throws SQLException {
        return new ForeignKey(
                row.getString(1),
                row.getString(2),
                strings(row, 3),
                row.getString(4),
                strings(row, 5),
                action(row.getString(6)),
                action(row.getString(7)));
    }

    private static String action(String code) {
        return switch (code) {
            case "r" -> "RESTRICT";
            case "c" -> "CASCADE";
            case "n" -> "SET NULL";
            case "d" -> "SET DEFAULT";
            default -> "NO ACTION";
        };
    }

    private static List<String> strings(ResultSet row, int position) throws SQLException {
        return List.of((String[]) row.getArray(position).getArray());
    }
}
