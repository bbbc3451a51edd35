package decant.store.mysql;

import decant.store.Column;
import decant.store.ForeignKey;
import decant.store.Index;
import decant.store.Table;
import decant.store.jdbc.Catalog;
import decant.store.jdbc.Dialect;
import decant.store.jdbc.Session;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Tables as information_schema describes them. */
final class MysqlCatalog extends Catalog {
    private static final String NAME = "IF(%1$s = DATABASE(), %2$s, CONCAT(%1$s, '.', %2$s))";

    @Override
    public List<String> names(Session session, boolean views) {
        return session.jdbi(handle -> handle.createQuery(
                        "SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE()"
                                + " AND table_type IN ('BASE TABLE', 'SYSTEM VERSIONED'" + (views ? ", 'VIEW'" : "")
                                + ") ORDER BY 1")
                .mapTo(String.class)
                .list());
    }

    @Override
    public @Nullable Table find(Session session, String name) {
        List<Table> found = findAll(session, List.of(name));
        int dot = name.indexOf('.');
        if (found.isEmpty() && dot >= 0) {
            found = findAll(session, name.substring(0, dot), List.of(name.substring(dot + 1)));
        }
        return found.isEmpty() ? null : found.get(0);
    }

    @Override
    protected List<Table> findAll(Session session, List<String> names) {
        return findAll(session, database(session), names);
    }

    @Override
    public List<ForeignKey> referrers(Session session, Table table) {
        String referenced = NAME.formatted("k.referenced_table_schema", "k.referenced_table_name");
        return session
                .jdbi(handle -> joinForeignKeys(handle.select(foreignKeysSql(referenced + " = ?"), table.name())
                        .map(Catalog::foreignKeyPiece)
                        .list()))
                .stream()
                .filter(key -> key.parent().equals(table.name()))
                .toList();
    }

    @Override
    public String identity(Session session) {
        return "MySQL database " + database(session);
    }

    @Override
    protected Column column(Session session, ResultSet result, int position) throws SQLException {
        ResultSetMetaData meta = result.getMetaData();
        String name = meta.getColumnTypeName(position).toLowerCase(Locale.ROOT);
        String base = name.replace(" unsigned", "");
        String declared = switch (base) {
            case "decimal" -> "decimal(65," + meta.getScale(position) + ")";
            case "datetime", "timestamp", "time" -> base + "(6)";
            case "bit" -> "bit(" + meta.getPrecision(position) + ")";
            case "char", "varchar", "enum", "set", "null" -> "text";
            case "binary", "varbinary" -> "blob";
            case "json" -> "longtext";
            default -> name;
        };
        return Column.of(meta.getColumnLabel(position), MysqlTypes.of(declared, null), declared);
    }

    private static String database(Session session) {
        return session.jdbc(Connection::getCatalog);
    }

    private static List<Table> findAll(Session session, String schema, List<String> names) {
        Dialect dialect = session.dialect();
        boolean local = schema.equals(database(session));
        return session.jdbi(handle -> {
            Function<String, Query> about =
                    sql -> handle.createQuery(sql).bind("schema", schema).bindList("names", names);
            Function<String, List<Column>> columns = columns(about);
            Function<String, List<Index>> indexes = byTable(about.apply("""
                    SELECT index_name, column_name, non_unique = 0, index_name = 'PRIMARY', sub_part IS NULL AND index_type IN ('BTREE', 'HASH'), table_name
                    FROM information_schema.statistics WHERE table_schema = :schema AND table_name IN (<names>)
                    ORDER BY index_name, seq_in_index"""), Catalog::indexPiece);
            Function<String, List<ForeignKey>> keys = byTable(
                    about.apply(foreignKeysSql("k.table_schema = :schema AND k.table_name IN (<names>)")),
                    Catalog::foreignKeyPiece);
            MysqlActions actions = new MysqlActions(session, schema, about);
            boolean seesTriggers = new MysqlGrants(handle).has("TRIGGER", schema);
            Set<String> triggered = about.apply("""
                    SELECT event_object_table FROM information_schema.triggers
                    WHERE event_object_schema = :schema AND event_object_table IN (<names>)""").mapTo(String.class).set();
            return about.apply("""
                            SELECT t.table_name, t.table_type = 'VIEW', e.transactions = 'YES', t.table_rows
                            FROM information_schema.tables t LEFT JOIN information_schema.engines e ON e.engine = t.engine
                            WHERE t.table_schema = :schema AND t.table_name IN (<names>)""")
                    .map((row, context) -> {
                        String found = row.getString(1);
                        Set<Table.Trait> traits = EnumSet.noneOf(Table.Trait.class);
                        if (row.getBoolean(2) || !row.getBoolean(3)) {
                            traits.add(row.getBoolean(2) ? Table.Trait.DERIVED : Table.Trait.NO_TRANSACTIONS);
                        }
                        if (!seesTriggers || triggered.contains(found)) {
                            traits.add(Table.Trait.TRIGGERS);
                        }
                        return new Table(
                                local ? found : schema + "." + found,
                                (local ? "" : dialect.quote(schema) + ".") + dialect.quote(found),
                                List.of(),
                                columns.apply(found),
                                joinIndexes(indexes.apply(found)),
                                joinForeignKeys(keys.apply(found)).stream()
                                        .map(key -> actions.add(found, key))
                                        .toList(),
                                traits,
                                row.getLong(4));
                    })
                    .list();
        });
    }

    private static Function<String, List<Column>> columns(Function<String, Query> about) {
        return byTable(about.apply("""
                        SELECT column_name, column_type, is_nullable = 'YES', column_default, extra, collation_name, VERSION(), table_name
                        FROM information_schema.columns WHERE table_schema = :schema AND table_name IN (<names>) ORDER BY ordinal_position"""), (row, context) -> {
            String extra = row.getString(5).toLowerCase(Locale.ROOT);
            String defaultSql = defaultSql(
                    row.getString(4), row.getString(7).contains("MariaDB") || extra.contains("default_generated"));
            Column.Fill fill = extra.contains("auto_increment")
                    ? Column.Fill.SERIAL
                    : extra.matches(".*(virtual|stored|persistent).*")
                            ? Column.Fill.COMPUTED
                            : defaultSql != null ? Column.Fill.DEFAULT : Column.Fill.NOTHING;
            String declared = row.getString(2);
            String collation = row.getString(6);
            return new Column(
                    row.getString(1),
                    MysqlTypes.of(declared, collation),
                    declared,
                    row.getBoolean(3),
                    fill,
                    defaultSql,
                    collation);
        });
    }

    /** MariaDB lists a default as SQL; MySQL lists a constant one bare. */
    private static @Nullable String defaultSql(@Nullable String listed, boolean isSql) {
        if (listed == null || (isSql && listed.equals("NULL"))) {
            return null;
        }
        return isSql ? listed : "'" + listed.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    /** Their actions are not in this view: {@link MysqlActions} has them. */
    private static String foreignKeysSql(String condition) {
        return "SELECT k.constraint_name, " + NAME.formatted("k.table_schema", "k.table_name") + ", k.column_name, "
                + NAME.formatted("k.referenced_table_schema", "k.referenced_table_name") + """
                , k.referenced_column_name, 'RESTRICT', 'RESTRICT', k.table_name
                FROM information_schema.key_column_usage k
                WHERE k.referenced_table_name IS NOT NULL AND %s ORDER BY 2, 1, k.ordinal_position""".formatted(condition);
    }
}
