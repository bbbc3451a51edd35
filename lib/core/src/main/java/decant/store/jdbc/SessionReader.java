package decant.store.jdbc;

import static java.util.Objects.requireNonNull;

import decant.store.Column;
import decant.store.Cursor;
import decant.store.KeyRange;
import decant.store.Reader;
import decant.store.Select;
import decant.value.BytesType;
import decant.value.Chunks;
import decant.value.IntegerType;
import decant.value.Key;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads by key on one connection, many keys to a statement. */
public final class SessionReader implements Reader {
    private static final int DENSE = 4;

    private final Session session;
    private final Dialect dialect;
    private final Queries queries;

    public SessionReader(Session session) {
        this.session = session;
        this.dialect = session.dialect();
        this.queries = new Queries(dialect);
    }

    @Override
    public Cursor range(Select select, KeyRange range, long limit) {
        return session.query(queries.range(select, range, limit), select.columns(), select.key());
    }

    @Override
    public long count(Select select) {
        return (Long) requireNonNull(
                session.values(queries.count(select), Queries.count()).get(0));
    }

    @Override
    public void matching(
            Select select,
            List<Column> by,
            Collection<Key> keys,
            boolean lock,
            BiConsumer<Key, @Nullable Object[]> each) {
        Ask ask = new Ask(select, by, lock, each);
        if (by.size() == 1 && select.columns().contains(by.get(0)) && comparesExactly(by.get(0))) {
            Set<Key> wanted = keys instanceof Set<Key> set ? set : new LinkedHashSet<>(keys);
            List<@Nullable Object> values = new ArrayList<>(keys.size());
            wanted.forEach(key -> values.add(key.first()));
            if (values.stream().allMatch(value -> value instanceof Long || value instanceof byte[])) {
                values.removeIf(value -> !dialect.comparable(by.get(0), requireNonNull(value)));
                byValue(ask, wanted, values);
                return;
            }
        }
        Map<BitSet, List<Key>> byNulls = new LinkedHashMap<>();
        for (Key key : new LinkedHashSet<>(keys)) {
            BitSet present = present(by, key.values());
            if (present != null) {
                byNulls.computeIfAbsent(present, pattern -> new ArrayList<>()).add(key);
            }
        }
        byNulls.forEach((present, alike) -> inChunks(ask, alike, chunk -> byJoin(ask, present, chunk)));
    }

    private record Ask(Select select, List<Column> by, boolean lock, BiConsumer<Key, @Nullable Object[]> each) {}

    private static boolean comparesExactly(Column column) {
        return column.type() instanceof IntegerType || column.type() instanceof BytesType;
    }

    /** Where the server's equality is Java's, a row itself tells which key found it. */
    private void byValue(Ask ask, Set<Key> wanted, List<@Nullable Object> values) {
        Column column = ask.by().get(0);
        String columnSql = dialect.qualify(ask.select().table(), column);
        int[] position = ask.select().positions(ask.by());
        java.util.LongSummaryStatistics span = values.stream()
                .filter(Long.class::isInstance)
                .mapToLong(Long.class::cast)
                .summaryStatistics();
        boolean dense = span.getCount() == values.size()
                && values.size() > DENSE
                && (double) span.getMax() - (double) span.getMin() < (double) DENSE * values.size();
        if (dense && !ask.lock()) {
            Sql sql = filtered(ask);
            dialect.value(sql.add(" AND " + columnSql + " BETWEEN "), span.getMin());
            dialect.value(sql.add(" AND "), span.getMax());
            run(ask, sql, ask.select().columns()).drain(row -> {
                Key key = Key.at(row, position);
                if (wanted.contains(key)) {
                    ask.each().accept(key, row);
                }
            });
            return;
        }
        inChunks(ask, values, chunk -> {
            Sql sql = filtered(ask);
            dialect.in(sql.add(" AND "), columnSql, column, chunk);
            run(ask, sql, ask.select().columns()).drain(row -> ask.each().accept(Key.at(row, position), row));
        });
    }

    /** Otherwise the server must say, as 'a' may equal 'A' to it. */
    private void byJoin(Ask ask, BitSet present, List<Key> keys) {
        Select select = ask.select();
        List<Column> joined = present.stream().mapToObj(ask.by()::get).toList();
        Sql sql = queries.columns(select, joined.isEmpty() ? ", 1" : ", decant_keys.decant_n");
        if (joined.isEmpty()) {
            table(sql, ask);
        } else {
            List<List<@Nullable Object>> values = new ArrayList<>();
            for (int i = 0; i < dialect.padded(keys.size()); i++) {
                List<@Nullable Object> key = keys.get(i % keys.size()).values();
                key.removeIf(Objects::isNull);
                values.add(key);
            }
            String leading = dialect.joinFromKeys(select.table(), joined);
            if (leading == null) {
                dialect.keyTable(table(sql, ask).add(" JOIN "), select.table(), joined, values);
            } else {
                dialect.keyTable(sql, select.table(), joined, values);
                table(sql.add(leading), ask);
            }
            sql.add(" ON ")
                    .join(
                            " AND ",
                            joined.size(),
                            i -> sql.add(dialect.equal(
                                    dialect.qualify(select.table(), joined.get(i)),
                                    "decant_keys.decant_" + i,
                                    joined.get(i))));
        }
        queries.where(sql, select);
        ask.by().stream()
                .filter(column -> !joined.contains(column))
                .forEach(column -> sql.add(" AND " + dialect.qualify(select.table(), column) + " IS NULL"));
        List<Column> columns = new ArrayList<>(select.columns());
        columns.add(Queries.count());
        run(ask, sql, columns).drain(row -> {
            int ordinal = ((Number) requireNonNull(row[row.length - 1])).intValue();
            if (ordinal <= keys.size()) {
                ask.each().accept(keys.get(ordinal - 1), Arrays.copyOf(row, row.length - 1));
            }
        });
    }

    private Sql filtered(Ask ask) {
        return queries.where(table(queries.columns(ask.select(), ""), ask), ask.select());
    }

    private Sql table(Sql sql, Ask ask) {
        return dialect.from(sql, ask.select().table()).add(ask.lock() ? dialect.lockHint() : "");
    }

    private Cursor run(Ask ask, Sql sql, List<Column> columns) {
        Select select = ask.select();
        if (!ask.lock() && !select.key().isEmpty() && !Queries.isUnique(select)) {
            queries.exactOrder(sql, select);
        }
        return session.query(sql.add(ask.lock() ? dialect.forUpdate(select.table()) : ""), columns, select.key());
    }

    /** Which parts of the key are not NULL; null if no row can have it. */
    private @Nullable BitSet present(List<Column> by, List<@Nullable Object> values) {
        BitSet present = new BitSet();
        for (int i = 0; i < by.size(); i++) {
            Object value = values.get(i);
            if (value != null && !dialect.comparable(by.get(i), value)) {
                return null;
            }
            present.set(i, value != null);
        }
        return present;
    }

    private <T extends @Nullable Object> void inChunks(Ask ask, List<T> all, Consumer<List<T>> each) {
        Chunks.of(all, dialect.mostKeys(ask.select().table(), ask.by())).forEach(each);
    }
}
