package decant.store.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import decant.store.Column;
import decant.store.Index;
import decant.store.KeyRange;
import decant.store.Ledger;
import decant.store.Select;
import decant.store.Table;
import decant.store.Transaction;
import decant.value.DecantException;
import decant.value.Key;
import decant.value.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** The ledger as seven tables. All but {@code accounts} are keyed by one column: the account's number and then a key. */
final class JdbcLedger implements Ledger {
    private static final long FORMAT = 1;
    private static final String FORMAT_FACT = "format";

    private final Transaction transaction;
    private final Session session;
    private final LedgerLayout layout;
    private final String accounts;
    private boolean temporary;

    JdbcLedger(Transaction transaction, Session session, LedgerLayout layout) {
        this.transaction = transaction;
        this.session = session;
        this.layout = layout;
        this.accounts = layout.prefix() + "accounts";
    }

    /** Whether its tables last until the connection ends. */
    boolean isTemporary() {
        return temporary;
    }

    @Override
    public boolean exists() {
        // The facts are made last, and the format after them, so a creation that was cut short does not count.
        Key format = temporary || has(layout.prefix() + "facts") ? fact(0, FORMAT_FACT) : null;
        if (format != null && !format.equals(Key.of(FORMAT))) {
            throw new DecantException("the ledger in '%s' has format %s, and this Decant knows only %d. Upgrade Decant."
                    .formatted(session.database(), format, FORMAT));
        }
        return format != null;
    }

    @Override
    public void create(boolean temporary) {
        this.temporary = temporary && !layout.createsInTransaction();
        make(
                accounts,
                "id INTEGER PRIMARY KEY, name %s NOT NULL, epoch %s NOT NULL, refreshes %2$s NOT NULL"
                        .formatted(layout.keyType(), layout.wholeType()),
                temporary);
        for (String name : List.of("entries", "packs", "voids", "runs", "notes", "facts")) {
            String columns = (name.equals("notes")
                            ? noteTable()
                            : name.equals("packs") ? packTable() : bytesTable(name))
                    .columns().stream()
                            .map(column ->
                                    column.name() + " " + column.declared() + (column.nullable() ? "" : " NOT NULL"))
                            .collect(Collectors.joining(", "));
            make(layout.prefix() + name, columns + ", PRIMARY KEY (entry_key)", temporary);
        }
        session.execute("DELETE FROM " + accounts);
        session.jdbi(
                handle -> handle.execute("INSERT INTO " + accounts + " VALUES (0, ?, 0, 0)", (Object) new byte[1]));
        putFacts(0, Map.of(FORMAT_FACT, Key.of(FORMAT)));
    }

    @Override
    public Map<String, Integer> accounts() {
        Map<String, Integer> ids = new LinkedHashMap<>();
        session.jdbi(handle -> handle.createQuery("SELECT name, id FROM " + accounts + " WHERE id > 0 ORDER BY id")
                        .map((row, context) -> Map.entry(new String(row.getBytes(1), UTF_8), row.getInt(2)))
                        .list())
                .forEach(account -> ids.put(account.getKey(), account.getValue()));
        return ids;
    }

    @Override
    public void open(Collection<String> names) {
        if (accounts().keySet().containsAll(names)) {
            return;
        }
        seize(0);
        Map<String, Integer> known = accounts();
        long epoch = share(0).epoch();
        session.jdbi(handle -> {
            PreparedBatch batch = handle.prepareBatch("INSERT INTO " + accounts + " VALUES (?, ?, ?, 0)");
            for (String name : names) {
                if (known.putIfAbsent(name, known.size() + 1) == null) {
                    batch.add(known.size(), name.getBytes(UTF_8), epoch);
                }
            }
            return batch.execute();
        });
    }

    @Override
    public long nextEpoch() {
        session.execute("UPDATE " + accounts + " SET epoch = epoch + 1");
        return share(0).epoch();
    }

    @Override
    public Fence share(int account) {

        return session.jdbi(handle -> handle.createQuery("SELECT epoch, refreshes FROM " + accounts + layout.shareHint()
                        + " WHERE id = ?" + layout.inQueue(account, false) + layout.forShare())
                .bind(0, account)
                .map((row, context) -> new Fence(row.getLong(1), row.getLong(2)))
                .findOne()
                .orElseThrow(() -> new DecantException(
                        "the ledger in '" + session.database() + "' was replaced during the run. Run again.")));
    }

    @Override
    public void seize(int account) {

        session.execute("UPDATE " + accounts + " SET refreshes = refreshes + 1 WHERE id = " + account
                + layout.inQueue(account, true));
    }

    @Override
    public Map<Integer, Map<String, Key>> facts() {
        Map<Integer, Map<String, Key>> facts = new HashMap<>();
        Table table = bytesTable("facts");
        transaction
                .range(Select.of(table, table.columns(), table.primaryKey()), KeyRange.ALL, 0)
                .drain(row -> {
                    List<@Nullable Object> key =
                            Key.fromBytes((byte[]) requireNonNull(row[0])).values();
                    facts.computeIfAbsent(((Long) requireNonNull(key.get(0))).intValue(), account -> new HashMap<>())
                            .put((String) requireNonNull(key.get(1)), Key.fromBytes((byte[]) requireNonNull(row[1])));
                });
        return facts;
    }

    @Override
    public @Nullable Key fact(int account, String name) {
        byte[] value = bytes("facts", account).get(List.of(Key.of(name)), false).get(Key.of(name));
        return value == null ? null : Key.fromBytes(value);
    }

    @Override
    public void putFacts(int account, Map<String, @Nullable Key> facts) {
        Map<Key, byte[]> values = new HashMap<>();
        facts.forEach((name, value) -> {
            if (value != null) {
                values.put(Key.of(name), value.bytes());
            }
        });
        JdbcShelf<byte[]> shelf = bytes("facts", account);
        // Every batch moves one position, and that is worth doing in one statement.
        if (facts.size() == 1
                && values.entrySet().stream().anyMatch(fact -> shelf.replace(fact.getKey(), fact.getValue()))) {
            return;
        }
        shelf.remove(facts.keySet().stream().map(Key::of).toList());
        shelf.add(values);
    }

    @Override
    public Shelf<byte[]> entries(int account) {
        JdbcShelf<Pack> packs = new JdbcShelf<>(
                transaction,
                session,
                packTable(),
                account,
                pack -> new @Nullable Object[] {null, pack.size(), pack.bytes()},
                row -> new Pack((Long) requireNonNull(row[1]), (byte[]) requireNonNull(row[2])));
        return new PackedShelf(
                bytes("entries", account),
                packs,
                bytes("voids", account),
                () -> packs.countBy("packed").entrySet().stream()
                        .mapToLong(alike -> (Long) alike.getKey() * alike.getValue())
                        .sum());
    }

    @Override
    public Shelf<byte[]> runs(int account) {
        return bytes("runs", account);
    }

    @Override
    public JdbcShelf<Note> notes(int account) {
        return new JdbcShelf<>(
                transaction,
                session,
                noteTable(),
                account,
                note -> new @Nullable Object[] {
                    null, note.kind().name(), note.run(), note.column(), note.value(), note.reason(), note.detail()
                },
                row -> new Note(
                        Note.Kind.valueOf(String.valueOf(row[1])),
                        (Long) requireNonNull(row[2]),
                        Objects.toString(row[3], ""),
                        (String) row[4],
                        Objects.toString(row[5], ""),
                        Objects.toString(row[6], "")));
    }

    @Override
    public Map<Note.Kind, Long> countNotes(int account) {
        Map<Note.Kind, Long> counts = new EnumMap<>(Note.Kind.class);
        Stream.of(Note.Kind.values()).forEach(kind -> counts.put(kind, 0L));
        notes(account).countBy("kind").forEach((kind, count) -> counts.put(Note.Kind.valueOf(kind.toString()), count));
        return counts;
    }

    private boolean has(String table) {
        String sql = layout.existsSql(table);
        return !session.jdbi(
                        handle -> handle.createQuery(sql).mapTo(String.class).list())
                .isEmpty();
    }

    private void make(String table, String columns, boolean temporary) {
        if (!has(table)) {
            session.execute(layout.createSql(table, columns, temporary));
        }
    }

    private JdbcShelf<byte[]> bytes(String name, int account) {
        return new JdbcShelf<>(
                transaction, session, bytesTable(name), account, value -> new @Nullable Object[] {null, value}, row ->
                        (byte[]) requireNonNull(row[1]));
    }

    private Table bytesTable(String name) {
        return table(name, Column.of("entry", Types.BYTES, layout.bytesType()));
    }

    private Table packTable() {
        return table(
                "packs",
                Column.of("packed", Types.BIGINT, layout.wholeType()),
                Column.of("entry", Types.BYTES, layout.bytesType()));
    }

    private Table noteTable() {
        Function<String, Column> text = name -> Column.of(name, Types.TEXT, layout.textType(name.equals("kind")));
        return table(
                "notes",
                text.apply("kind"),
                Column.of("run", Types.BIGINT, layout.wholeType()),
                text.apply("target_column"),
                text.apply("raw_value"),
                text.apply("reason"),
                text.apply("detail"));
    }

    private Table table(String name, Column... more) {
        List<Column> columns = new ArrayList<>();
        columns.add(new Column("entry_key", Types.BYTES, layout.keyType(), false, Column.Fill.NOTHING, null, null));
        columns.addAll(List.of(more));
        Index key = new Index(name, List.of("entry_key"), true, true, true);
        return new Table(
                layout.prefix() + name,
                layout.prefix() + name,
                List.of(),
                columns,
                List.of(key),
                List.of(),
                Set.of(),
                0);
    }
}
