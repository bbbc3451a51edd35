package decant.store.enterprise;

import decant.store.Column;
import decant.store.Delete;
import decant.store.Insert;
import decant.store.Refused;
import decant.store.Table;
import decant.store.jdbc.Session;
import decant.store.jdbc.Sql;
import decant.store.jdbc.Writer;
import decant.value.Chunks;
import decant.value.Key;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Neither vendor lets a session put off its foreign keys. So where rows refer to each other, a reference that may be
 * NULL is filled in afterwards, and the other rows go in after those that they refer to.
 */
abstract class VendorWriter extends Writer {
    private static final int MOST_DELETES = 256;

    protected final VendorDialect vendor;
    private final Map<String, Savepoint> savepoints = new HashMap<>();

    VendorWriter(Session session, VendorDialect vendor) {
        super(session);
        this.vendor = vendor;
    }

    /** Inserts rows that hold no links, and fills in their generated column. */
    abstract void insertRows(Insert insert);

    abstract void updateRows(Table table, List<Column> key, List<Column> columns, List<@Nullable Object[]> rows);

    @Override
    public final void insert(List<Insert> together) {
        together.forEach(insert -> refuseFaults(insert.table(), insert.columns(), insert.rows(), together.size() == 1));
        new Tangle(together).insert(this);
    }

    @Override
    public final void update(Table table, List<Column> key, List<Column> columns, List<@Nullable Object[]> rows) {
        refuseFaults(table, Stream.concat(key.stream(), columns.stream()).toList(), rows, true);
        updateRows(table, key, columns, rows);
    }

    /** An identity column would not take its own value again. */
    @Override
    public final boolean idsOutliveRollback() {
        return false;
    }

    /** Tables go before those that they refer to, and references that no order can satisfy are set to NULL first. */
    @Override
    protected final void deleteByKey(List<Delete> together) {
        List<Delete> left = new ArrayList<>(together);
        while (!left.isEmpty()) {
            Delete next = Collections.min(left, Comparator.comparingLong(delete -> hindrance(delete, left)));
            for (Delete child : left) {
                String cleared = references(child, next)
                        .filter(Column::nullable)
                        .distinct()
                        .map(column -> dialect.quote(column.name()) + " = NULL")
                        .collect(Collectors.joining(", "));
                if (!cleared.isEmpty()) {
                    byKey("UPDATE " + child.table().sql() + " SET " + cleared, child);
                }
            }
            byKey("DELETE FROM " + next.table().sql(), next);
            left.remove(next);
        }
    }

    @Override
    protected final void begin(String sql) {
        onConnection(connection -> connection.setAutoCommit(false));
    }

    @Override
    protected final void end(boolean commit) {
        onConnection(commit ? Connection::commit : Connection::rollback);
        onConnection(connection -> connection.setAutoCommit(true));
    }

    @Override
    protected final void mark(String savepoint) {
        savepoints.put(savepoint, session.jdbc(connection -> connection.setSavepoint(savepoint)));
    }

    /** Neither vendor can release a savepoint; the next one of that name takes its place. */
    @Override
    protected final void keep(String savepoint) {}

    @Override
    protected void undo(String savepoint) {
        onConnection(connection -> connection.rollback(savepoints.get(savepoint)));
    }

    private void refuseFaults(Table table, List<Column> columns, List<@Nullable Object[]> rows, boolean numbered) {
        for (int n = 0; n < rows.size(); n++) {
            for (int i = 0; i < columns.size(); i++) {
                Object value = rows.get(n)[i];
                String fault = value == null ? null : vendor.fault(session, columns.get(i), value);
                if (fault != null) {
                    throw new Refused(fault, table.name() + "." + columns.get(i).name(), fault, numbered ? n : -1);
                }
            }
        }
    }

    private static long hindrance(Delete parent, List<Delete> left) {
        return left.stream()
                .filter(child -> !child.table().name().equals(parent.table().name()))
                .flatMap(child -> references(child, parent))
                .mapToLong(column -> column.nullable() ? 1 : Integer.MAX_VALUE)
                .sum();
    }

    private static Stream<Column> references(Delete child, Delete parent) {
        return child.table().foreignKeys().stream()
                .filter(key -> key.parent().equals(parent.table().name()))
                .flatMap(key -> child.table().columns(key.columns()).stream());
    }

    private void byKey(String start, Delete delete) {
        List<Column> key = delete.key();
        for (List<Key> keys : Chunks.of(delete.keys(), Math.min(MOST_DELETES, dialect.mostKeys(delete.table(), key)))) {
            Sql sql = new Sql(start + " WHERE ");
            sql.join(" OR ", dialect.padded(keys.size()), n -> {
                List<@Nullable Object> values = keys.get(n % keys.size()).values();
                sql.join(
                        " AND ",
                        key.size(),
                        i -> vendor.operand(
                                sql.add(dialect.quote(key.get(i).name()) + " = "), key.get(i), values.get(i)));
            });
            write(delete.table(), sql);
        }
    }

    private interface Step {
        void on(Connection connection) throws SQLException;
    }

    private void onConnection(Step step) {
        session.jdbc(connection -> {
            step.on(connection);
            return true;
        });
    }
}
