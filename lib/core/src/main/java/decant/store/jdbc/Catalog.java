package decant.store.jdbc;

import decant.mapping.Relation;
import decant.store.Column;
import decant.store.ForeignKey;
import decant.store.Index;
import decant.store.Table;
import decant.value.Chunks;
import decant.value.Mistake;
import decant.value.Names;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Reads one vendor's descriptions of its tables. */
public abstract class Catalog {
    /** Its tables, and its views too if asked, named as {@link Table#name} is. */
    public abstract List<String> names(Session session, boolean views);

    /** The table or view of exactly this name; null if there is none. */
    public abstract @Nullable Table find(Session session, String name);

    public abstract List<ForeignKey> referrers(Session session, Table table);

    public abstract String identity(Session session);

    /** One column of a query's result. */
    protected abstract Column column(Session session, ResultSet result, int position) throws SQLException;

    /** The table or view of this name, whatever its case or underscores. */
    public final Table table(Session session, String name) {
        Table exact = find(session, name);
        if (exact != null) {
            return exact;
        }
        List<String> names = names(session, true);
        int index = Names.indexOf(names, name);
        Table alike = index < 0 ? null : find(session, names.get(index));
        if (alike == null) {
            List<String> own = names.stream()
                    .filter(table -> !LedgerLayout.isLedger(table))
                    .toList();
            throw new Mistake(
                    "'%s' has no table '%s'. %s".formatted(session.database(), name, Names.suggest(name, own)));
        }
        return alike;
    }

    public final List<Table> tables(Session session, List<String> names) {
        Map<String, Table> found = new HashMap<>();
        Chunks.of(names, 1000).forEach(some -> findAll(session, some).forEach(table -> found.put(table.name(), table)));
        return names.stream()
                .map(name -> found.computeIfAbsent(name, absent -> table(session, name)))
                .toList();
    }

    /** As many of these tables as it can describe together; the rest are looked up one by one. */
    protected List<Table> findAll(Session session, List<String> names) {
        return List.of();
    }

    /** A query's rows, in order, by the table that its last column names. */
    protected static <T> Function<String, List<T>> byTable(Query query, RowMapper<T> mapper) {
        Map<String, List<T>> all = query.reduceResultSet(new HashMap<>(), (tables, row, context) -> {
            tables.computeIfAbsent(row.getString(row.getMetaData().getColumnCount()), table -> new ArrayList<>())
                    .add(mapper.map(row, context));
            return tables;
        });
        return table -> all.getOrDefault(table, List.of());
    }

    public final Table query(Session session, Relation.Sql query) {
        // The line break ends a comment on the query's last line.
        String sql = "(" + query.sql().replaceFirst("[\\s;]+$", "") + "\n) " + Dialect.QUERY_ALIAS;
        Function<List<Column>, Table> table = columns -> new Table(
                query.name(), sql, query.arguments(), columns, List.of(), List.of(), Set.of(Table.Trait.DERIVED), 0);
        Sql empty = session.dialect()
                .from(new Sql("SELECT * FROM "), table.apply(List.of()))
                .add(session.dialect().noRows());
        return table.apply(session.jdbc(connection -> {
            try (PreparedStatement statement = session.prepare(empty);
                    ResultSet result = statement.executeQuery()) {
                List<Column> columns = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    columns.add(column(session, result, i));
                }
                return columns;
            }
        }));
    }

    /** One column of an index, from a row that lists the parts of {@link Index} in order. An expression is no column. */
    public static Index indexPiece(ResultSet row, org.jdbi.v3.core.statement.StatementContext context)
            throws SQLException {
        String column = row.getString(2);
        return new Index(
                row.getString(1),
                column == null ? List.of() : List.of(column),
                row.getBoolean(3),
                row.getBoolean(4),
                row.getBoolean(5) && column != null);
    }

    /** One column of a foreign key, from a row that lists the parts of {@link ForeignKey} in order. */
    public static ForeignKey foreignKeyPiece(ResultSet row, org.jdbi.v3.core.statement.StatementContext context)
            throws SQLException {
        return new ForeignKey(
                row.getString(1),
                row.getString(2),
                List.of(row.getString(3)),
                row.getString(4),
                List.of(row.getString(5)),
                row.getString(6),
                row.getString(7));
    }

    /** Joins the one-column pieces in which a catalog lists its indexes. */
    protected static List<Index> joinIndexes(List<Index> pieces) {
        Map<String, Index> indexes = new LinkedHashMap<>();
        pieces.forEach(piece -> indexes.merge(
                piece.name(),
                piece,
                (first, next) -> new Index(
                        first.name(),
                        concat(first.columns(), next.columns()),
                        first.unique(),
                        first.primary(),
                        first.plain() && next.plain())));
        return List.copyOf(indexes.values());
    }

    /** Joins the one-column pieces in which a catalog lists its foreign keys. */
    protected static List<ForeignKey> joinForeignKeys(List<ForeignKey> pieces) {
        Map<List<String>, ForeignKey> keys = new LinkedHashMap<>();
        pieces.forEach(piece -> keys.merge(
                List.of(piece.table(), piece.name()),
                piece,
                (first, next) -> new ForeignKey(
                        first.name(),
                        first.table(),
                        concat(first.columns(), next.columns()),
                        first.parent(),
                        concat(first.parentColumns(), next.parentColumns()),
                        first.onDelete(),
                        first.onUpdate())));
        return List.copyOf(keys.values());
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
