package decant.store.jdbc;

import static java.util.Objects.requireNonNull;

import decant.store.Delete;
import decant.store.Insert;
import decant.store.Ledger;
import decant.store.Refused;
import decant.store.Select;
import decant.store.Table;
import decant.store.Transaction;
import decant.value.DecantException;
import decant.value.Key;
import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One account's rows of a ledger table, written over the same bulk path as any other rows. */
final class JdbcShelf<V> implements Ledger.Shelf<V> {
    private final Transaction transaction;
    private final Session session;
    private final Table table;
    private final Select select;
    private final Key account;
    private final Function<V, @Nullable Object[]> toRow;
    private final Function<@Nullable Object[], V> fromRow;

    /** The first value of a row is its key, which {@code toRow} leaves empty. */
    JdbcShelf(
            Transaction transaction,
            Session session,
            Table table,
            int account,
            Function<V, @Nullable Object[]> toRow,
            Function<@Nullable Object[], V> fromRow) {
        this.transaction = transaction;
        this.session = session;
        this.table = table;
        this.select = Select.of(table, table.columns(), table.columns().subList(0, 1));
        this.account = Key.of((long) account);
        this.toRow = toRow;
        this.fromRow = fromRow;
    }

    @Override
    public Map<Key, V> get(Collection<Key> keys, boolean neighbours) {
        Map<Key, V> found = new HashMap<>();
        Collection<Key> rest = keys;
        if (neighbours && keys.size() > 1) {
            rest = getByRange(keys, found);
        }
        if (!rest.isEmpty()) {
            Set<Key> stored = rest.stream().map(key -> Key.of(stored(key))).collect(Collectors.toSet());
            transaction.matching(
                    select, select.key(), stored, false, (key, row) -> found.put(keyOf(row), fromRow.apply(row)));
        }
        return found;
    }

    @Override
    public NavigableMap<Key, V> page(@Nullable Key after, int size) {
        return between(after, end(), "", size);
    }

    @Override
    public NavigableMap<Key, V> pageBefore(@Nullable Key before, int size) {
        return between(null, before == null ? end() : stored(before), " DESC", size);
    }

    @Override
    public long count() {
        return (Long) requireNonNull(session.values(all(new Sql("SELECT COUNT(*) FROM ")), Queries.count())
                .get(0));
    }

    @Override
    public void add(Map<Key, V> values) {
        List<@Nullable Object[]> rows = new ArrayList<>(values.size());
        values.forEach((key, value) -> {
            @Nullable Object[] row = toRow.apply(value);
            row[0] = stored(key);
            rows.add(row);
        });
        try {
            transaction.insert(List.of(new Insert(table, table.columns(), rows, -1)));
        } catch (Refused e) {
            throw new DecantException("the ledger refused an entry: it " + e.reason() + ". Run again.", e);
        }
    }

    @Override
    public void remove(Collection<Key> keys) {
        transaction.delete(List.of(new Delete(
                table,
                select.key(),
                keys.stream().map(key -> Key.of(stored(key))).toList())));
    }

    @Override
    public void clear() {
        change(all(new Sql("DELETE FROM ")));
    }

    /** Changes a value in place, where the table has only one column for it. Says whether the key was there. */
    boolean replace(Key key, V value) {
        Sql sql = new Sql("UPDATE " + table.sql() + " SET entry = ");
        session.dialect().value(sql, toRow.apply(value)[1]);
        return change(session.dialect().value(sql.add(" WHERE entry_key = "), stored(key))) > 0;
    }

    /** How many of its rows hold each value of the column. */
    Map<Object, Long> countBy(String column) {
        Map<Object, Long> counts = new HashMap<>();
        Sql sql = all(new Sql("SELECT " + column + ", COUNT(*) FROM ")).add(" GROUP BY " + column);
        session.query(sql, List.of(table.column(column), Queries.count()), List.of())
                .drain(row -> counts.put(requireNonNull(row[0]), (Long) requireNonNull(row[1])));
        return counts;
    }

    private int change(Sql sql) {
        return session.jdbc(connection -> {
            try (PreparedStatement statement = session.prepare(sql)) {
                return statement.executeUpdate();
            }
        });
    }

    /** Adds the table, and the condition that picks this account's rows. */
    private Sql all(Sql sql) {
        return within(sql, " >= ", account.bytes(), " < ", end());
    }

    private Sql within(Sql sql, String above, byte[] low, String below, byte[] high) {
        session.dialect().value(sql.add(table.sql() + " WHERE entry_key" + above), low);
        return session.dialect().value(sql.add(" AND entry_key" + below), high);
    }

    private NavigableMap<Key, V> between(@Nullable Key after, byte[] high, String direction, int size) {
        NavigableMap<Key, V> page = new TreeMap<>();
        // To SQL Server, the account alone equals a key of nothing but NULLs.
        byte[] low = stored(after == null ? Key.EMPTY : after);
        read(within(selectAll(), after == null ? " >= " : " > ", low, " < ", high), direction, size, page);
        return page;
    }

    /** One scan from the lowest key to the highest; it gives up on too many others, and returns the keys not reached. */
    private Collection<Key> getByRange(Collection<Key> keys, Map<Key, V> found) {
        int most = 2 * keys.size() + 64;
        read(
                within(selectAll(), " >= ", stored(Collections.min(keys)), " <= ", stored(Collections.max(keys))),
                "",
                most,
                found);
        if (found.size() < most) {
            return List.of();
        }
        Key reached = Collections.max(found.keySet());
        return keys.stream().filter(key -> key.compareTo(reached) > 0).toList();
    }

    private Sql selectAll() {
        return new Sql("SELECT " + session.dialect().quoteAll(table.columns()) + " FROM ");
    }

    private void read(Sql sql, String direction, long most, Map<Key, V> into) {
        session.dialect().limit(sql.add(" ORDER BY entry_key" + direction), true, most, null);
        session.query(sql, table.columns(), select.key()).drain(row -> into.put(keyOf(row), fromRow.apply(row)));
    }

    private byte[] stored(Key key) {
        return account.then(key).bytes();
    }

    /** Above every key of the account, as no key starts with this byte. */
    private byte[] end() {
        return stored(Key.fromBytes(new byte[] {(byte) 0xFF}));
    }

    private Key keyOf(@Nullable Object[] row) {
        byte[] stored = (byte[]) requireNonNull(row[0]);
        return Key.fromBytes(Arrays.copyOfRange(stored, account.bytes().length, stored.length));
    }
}
