package decant.store.jdbc;

import decant.store.Column;
import decant.store.Delete;
import decant.store.ForeignKey;
import decant.store.Insert;
import decant.store.Refused;
import decant.store.Select;
import decant.store.Table;
import decant.value.Chunks;
import decant.value.Key;
import decant.value.Weight;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes by prepared statements of many rows, for stores whose bulk path that is. */
public abstract class StatementWriter extends Writer {
    private static final int MOST_PARAMETERS = 8192;
    private static final long MOST_BYTES = 2 << 20;
    private static final String TRIAL = "decant_trial";
    private static final int MOST_RECURSION = 500;

    private final Catalog catalog;
    private final Map<String, Table> parents = new HashMap<>();

    protected StatementWriter(Session session, Catalog catalog) {
        super(session);
        this.catalog = catalog;
    }

    /** How a statement starts, so that nothing in the schema can make it skip or replace a row. */
    protected abstract String verb(String plain);

    /** Runs the work while foreign keys go unchecked. */
    protected abstract void unchecked(Runnable work);

    /** Whether the catalog shows this user the foreign keys of every table. */
    protected boolean seesEveryReferrer() {
        return true;
    }

    protected int mostRowsPerInsert() {
        return 512;
    }

    /** Looks at what the server has to say about rows that it has just taken. */
    protected void inserted(PreparedStatement statement, Insert insert, List<@Nullable Object[]> rows)
            throws SQLException {}

    protected PreparedStatement prepareInsert(Connection connection, String sql, Insert insert) throws SQLException {
        return connection.prepareStatement(sql);
    }

    /** Inserts rows that hold no links. */
    protected final void insertRows(Insert insert) {
        int width = insert.columns().size();
        String start = verb("INSERT") + " INTO " + insert.table().sql() + " (" + dialect.quoteAll(insert.columns())
                + ") VALUES ";
        String tuple = "(" + "?,".repeat(width - 1) + "?)";
        session.writing(insert.table(), connection -> {
            Map<Integer, PreparedStatement> bySize = new HashMap<>();
            try {
                for (int done = 0; done < insert.rows().size(); ) {
                    List<@Nullable Object[]> rows = insert.rows().subList(done, done + nextSize(insert, done));
                    PreparedStatement statement = bySize.get(rows.size());
                    if (statement == null) {
                        statement = prepareInsert(
                                connection, start + (tuple + ",").repeat(rows.size() - 1) + tuple, insert);
                        bySize.put(rows.size(), statement);
                    }
                    int position = 0;
                    for (Object[] row : rows) {
                        for (int i = 0; i < width; i++) {
                            dialect.bind(statement, ++position, row[i]);
                        }
                    }
                    expect(insert.table(), statement.executeUpdate(), rows.size());
                    inserted(statement, insert, rows);
                    done += rows.size();
                }
            } finally {
                for (PreparedStatement statement : bySize.values()) {
                    statement.close();
                }
            }
            return insert.rows().size();
        });
    }

    @Override
    public void update(Table table, List<Column> key, List<Column> columns, List<@Nullable Object[]> rows) {
        String sql = verb("UPDATE") + " " + table.sql() + " SET " + equalities(columns, ", ") + " WHERE "
                + equalities(key, " AND ");
        int[] counts = batch(
                table,
                sql,
                rows.stream()
                        .map(row -> {
                            List<@Nullable Object> values = new ArrayList<>(Arrays.asList(row));
                            Collections.rotate(values, -key.size());
                            return values;
                        })
                        .toList());
        expect(table, IntStream.of(counts).filter(count -> count != 0).count(), rows.size());
    }

    @Override
    protected final void deleteByKey(List<Delete> together) {
        Runnable work = () -> together.forEach(this::deleteAll);
        boolean ledger = LedgerLayout.isLedger(together.get(0).table().name());
        if (together.stream().anyMatch(delete -> !delete.table().foreignKeys().isEmpty())) {
            unchecked(work);
        } else if (ledger || seesEveryReferrer()) {
            work.run();
        } else {
            // A trial lets a hidden foreign key refuse. Unchecked, the delete itself cannot cascade through one.
            mark(TRIAL);
            work.run();
            undo(TRIAL);
            unchecked(work);
        }
    }

    /** Fills the generated column by evaluating its default, for keys such as UUIDs. */
    protected final void fillFromDefault(Insert insert) {
        Column column = insert.columns().get(insert.generated());
        String value = dialect.output("(" + column.defaultSql() + ")", column);
        for (List<@Nullable Object[]> rows : Chunks.of(insert.rows(), MOST_RECURSION)) {
            Sql sql = new Sql("WITH RECURSIVE counter (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < ")
                    .bind((long) rows.size())
                    .add(") SELECT " + value + " FROM counter");
            Iterator<@Nullable Object> values = session.values(sql, column).iterator();
            rows.forEach(row -> row[insert.generated()] = column.type().normalize(values.next()));
        }
    }

    /** Makes the checks of foreign keys that the server has left out or put off. */
    protected final void refuseOrphans(Table table, List<Column> columns, List<@Nullable Object[]> rows) {
        for (ForeignKey reference : table.foreignKeys()) {
            int[] positions = table.columns(reference.columns()).stream()
                    .mapToInt(columns::lastIndexOf)
                    .toArray();
            if (IntStream.of(positions).anyMatch(position -> position < 0)) {
                continue;
            }
            Set<Key> wanted = rows.stream()
                    .filter(row -> IntStream.of(positions).allMatch(position -> row[position] != null))
                    .map(row -> Key.at(row, positions))
                    .collect(Collectors.toSet());
            Table parent = parents.computeIfAbsent(reference.parent(), name -> catalog.table(session, name));
            List<Column> key = parent.columns(reference.parentColumns());
            Set<Key> found = new HashSet<>();
            new SessionReader(session)
                    .matching(Select.of(parent, key, key), key, wanted, true, (match, row) -> found.add(match));
            if (!found.containsAll(wanted)) {
                String reason = "refers to no row of " + parent.name();
                throw new Refused(
                        reason, table.name() + "." + reference.columns().get(0), reason, -1);
            }
        }
    }

    /** Whole numbers go many to a statement, which spares the server a statement for each. */
    private void deleteAll(Delete delete) {
        String start = "DELETE FROM " + delete.table().sql() + " WHERE ";
        if (!delete.keys().stream().allMatch(Key::isWholeNumber)) {
            batch(
                    delete.table(),
                    start + equalities(delete.key(), " AND "),
                    delete.keys().stream().map(Key::values).toList());
            return;
        }
        Column id = delete.key().get(0);
        for (List<Key> some : Chunks.of(delete.keys().stream().sorted().toList(), dialect.mostKeys())) {
            Sql sql = new Sql(start);
            dialect.in(
                    sql,
                    dialect.quote(id.name()),
                    id,
                    some.stream().<@Nullable Object>map(Key::first).toList());
            write(delete.table(), sql);
        }
    }

    private int[] batch(Table table, String sql, List<List<@Nullable Object>> rows) {
        return session.writing(table, connection -> {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                for (List<@Nullable Object> row : rows) {
                    for (int i = 0; i < row.size(); i++) {
                        dialect.bind(statement, i + 1, row.get(i));
                    }
                    statement.addBatch();
                }
                return statement.executeBatch();
            }
        });
    }

    private String equalities(List<Column> columns, String separator) {
        return columns.stream()
                .map(column -> dialect.quote(column.name()) + " = ?")
                .collect(Collectors.joining(separator));
    }

    /** A power of two, so that few statements need preparing. */
    private int nextSize(Insert insert, int done) {
        int most = Math.min(
                insert.rows().size() - done,
                Math.min(mostRowsPerInsert(), MOST_PARAMETERS / insert.columns().size()));
        int size = 0;
        for (long bytes = 0; size < most && bytes < MOST_BYTES; size++) {
            bytes += Weight.of(insert.rows().get(done + size));
        }
        return Integer.highestOneBit(Math.max(1, size == most ? size : size - 1));
    }
}
