package decant.store.jdbc;

import static java.util.Objects.requireNonNull;

import decant.store.Column;
import decant.store.Contents;
import decant.store.Cursor;
import decant.store.Delete;
import decant.store.Insert;
import decant.store.Refused;
import decant.store.Select;
import decant.store.Table;
import decant.value.Conversion;
import decant.value.Key;
import decant.value.Weight;
import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes rows on one connection, for the length of one transaction. See {@link decant.store.Transaction} for the contract. */
public abstract class Writer {
    private static final long RELAYED_BYTES = 2 << 20;

    protected final Session session;
    protected final Dialect dialect;

    protected Writer(Session session) {
        this.session = session;
        this.dialect = session.dialect();
    }

    public abstract void insert(List<Insert> together);

    /** As {@link decant.store.Transaction#relay}, a few rows at a time. */
    public long relay(Cursor rows, Table table, List<Column> columns, Conversion conversion) {

        long count = 0;
        for (Object[] row = rows.next(); row != null; ) {
            List<@Nullable Object[]> some = new ArrayList<>();
            for (long weight = 0; row != null && weight < RELAYED_BYTES; row = rows.next()) {
                for (int i = 0; i < columns.size(); i++) {
                    row[i] = columns.get(i).convert(row[i], conversion);
                }
                weight += Weight.of(row);
                some.add(row);
            }
            insert(List.of(new Insert(table, columns, some, -1, false)));
            count += some.size();
        }
        return count;
    }

    public abstract void update(Table table, List<Column> key, List<Column> columns, List<@Nullable Object[]> rows);

    public boolean idsOutliveRollback() {
        return true;
    }

    /** Deletes from tables whose keys are unique. */
    protected abstract void deleteByKey(List<Delete> together);

    /** The statements that make the checks which the schema defers, each ending in a semicolon. */
    public String deferredChecks() {
        return "";
    }

    /** Null unless an index can come and go within a transaction. */
    protected @Nullable String dropIndexSql(Table table, String index) {
        return null;
    }

    /** Starts the transaction. This and the rest are plain statements: each costs one round trip and no more. */
    protected void begin(String sql) {
        session.execute(sql);
    }

    protected void end(boolean commit) {
        session.execute(commit ? "COMMIT" : "ROLLBACK");
    }

    protected void mark(String savepoint) {
        session.execute("SAVEPOINT " + savepoint);
    }

    protected void keep(String savepoint) {
        String release = deferredChecks() + "RELEASE SAVEPOINT " + savepoint;
        session.writing(null, connection -> dialect.execute(connection, release));
    }

    /** Throws if the server has ended the whole transaction. */
    protected void undo(String savepoint) {
        session.execute("ROLLBACK TO SAVEPOINT " + savepoint + "; RELEASE SAVEPOINT " + savepoint);
    }

    public final void delete(List<Delete> together) {
        Map<Boolean, List<Delete>> byKeyed = together.stream()
                .filter(delete -> !delete.keys().isEmpty())
                .collect(Collectors.partitioningBy(delete -> delete.table().isKey(delete.key())));
        for (Delete delete : requireNonNull(byKeyed.get(false))) {
            if (delete.keys().size() > 1 && !dialect.rowId().isEmpty()) {
                deleteByKey(List.of(byRowId(delete)));
            } else {
                delete.keys().forEach(key -> deleteOne(delete, key.values()));
            }
        }
        List<Delete> keyed = requireNonNull(byKeyed.get(true));
        if (!keyed.isEmpty()) {
            deleteByKey(keyed);
        }
    }

    /** A trigger can swallow a row without an error, and that must not pass for a write. */
    protected static void expect(Table table, long written, int given) {
        if (written != given) {
            throw new Refused(
                    "was not stored by " + table.name(),
                    "",
                    table.name() + " dropped the row without an error;" + " look at its triggers and rules",
                    -1);
        }
    }

    /** The number of rows that the statement changes. */
    protected final int write(Table table, Sql sql) {
        return session.writing(table, connection -> {
            try (PreparedStatement statement = session.prepare(sql)) {
                return statement.executeUpdate();
            }
        });
    }

    /** Finds and locks all the rows with one search, where a statement for each would read the table each time. */
    private Delete byRowId(Delete delete) {
        List<Column> columns =
                Stream.concat(delete.key().stream(), dialect.rowId().stream()).toList();
        Select select = Select.of(delete.table(), columns, delete.key());
        Map<Key, Long> copies =
                delete.keys().stream().collect(Collectors.groupingBy(key -> key, Collectors.counting()));
        List<Key> ids = new ArrayList<>();
        Contents.candidates(new SessionReader(session), select, Set.copyOf(copies.keySet()), true, row -> {
            Long left = copies.computeIfPresent(select.keyOf(row), (key, count) -> count - 1);
            if (left != null && left >= 0) {
                ids.add(Key.of(Arrays.copyOfRange(row, delete.key().size(), row.length)));
            }
        });
        return new Delete(delete.table(), dialect.rowId(), ids);
    }

    private void deleteOne(Delete delete, List<@Nullable Object> values) {
        Sql sql = dialect.deleteOne(
                delete.table(),
                condition -> condition.join(" AND ", values.size(), i -> {
                    Column column = delete.key().get(i);
                    Object value = column.type().normalize(values.get(i));
                    if (value == null) {
                        condition.add(dialect.quote(column.name()) + " IS NULL");
                    } else {
                        dialect.same(condition, dialect.quote(column.name()), column, value);
                    }
                }));
        write(delete.table(), sql);
    }
}
