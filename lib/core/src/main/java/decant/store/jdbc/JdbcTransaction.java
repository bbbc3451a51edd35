package decant.store.jdbc;

import decant.store.Column;
import decant.store.ConnectionLost;
import decant.store.Contention;
import decant.store.Cursor;
import decant.store.Delete;
import decant.store.Insert;
import decant.store.KeyRange;
import decant.store.Ledger;
import decant.store.Select;
import decant.store.Table;
import decant.store.Transaction;
import decant.value.Conversion;
import decant.value.DecantException;
import decant.value.Fingerprint;
import decant.value.IntegerType;
import decant.value.Key;
import decant.value.UuidType;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A transaction, or a savepoint within one. */
final class JdbcTransaction implements Transaction {
    private final Session session;
    private final SessionReader reader;
    private final JdbcLedger ledger;
    private final Writer writer;
    private final int depth;
    private boolean open;

    private JdbcTransaction(JdbcStore store, Session session) {
        this.session = session;
        this.reader = new SessionReader(session);
        this.ledger = new JdbcLedger(this, session, store.ledgerLayout());
        this.writer = store.writer(session, ledger);
        this.depth = 0;
    }

    private JdbcTransaction(JdbcTransaction outer) {
        this.session = outer.session;
        this.reader = outer.reader;
        this.ledger = outer.ledger;
        this.writer = outer.writer;
        this.depth = outer.depth + 1;
    }

    static Transaction look(JdbcStore store, Session session) {
        return new JdbcTransaction(store, session);
    }

    static Transaction begin(JdbcStore store, Session session, String beginSql) {
        JdbcTransaction whole = new JdbcTransaction(store, session);
        return whole.start(() -> whole.writer.begin(beginSql));
    }

    @Override
    public Transaction nested() {
        JdbcTransaction inner = new JdbcTransaction(this);
        return inner.start(() -> writer.mark(inner.savepoint()));
    }

    @Override
    public void commit() {
        if (depth == 0) {
            writer.end(true);
        } else {
            writer.keep(savepoint());
        }
        open = false;
    }

    @Override
    public void close() {
        try {
            if (open && !session.discarded()) {
                open = false;
                rollBack();
            }
        } finally {
            if (depth == 0) {
                if (ledger.isTemporary()) {
                    session.discard();
                }
                session.close();
            }
        }
    }

    @Override
    public Ledger ledger() {
        return ledger;
    }

    @Override
    public void insert(List<Insert> together) {
        List<Insert> some =
                together.stream().filter(insert -> !insert.rows().isEmpty()).toList();
        if (!some.isEmpty()) {
            writer.insert(some);
        }
    }

    @Override
    public long relay(Cursor rows, Table table, List<Column> columns, Conversion conversion) {
        return writer.relay(rows, table, columns, conversion);
    }

    @Override
    public boolean idsOutliveRollback() {
        return writer.idsOutliveRollback();
    }

    @Override
    public void update(Table table, List<Column> key, List<Column> columns, List<@Nullable Object[]> rows) {
        if (!rows.isEmpty() && !columns.isEmpty()) {
            writer.update(table, key, columns, rows);
        }
    }

    @Override
    public void delete(List<Delete> together) {
        writer.delete(together);
    }

    @Override
    public Runnable scaffold(Table table, List<Column> columns) {
        String name =
                "decant_scaffold_" + Long.toHexString(Fingerprint.of(List.of(table.name(), Column.names(columns))));
        String drop = writer.dropIndexSql(table, name);
        if (drop == null) {
            return () -> {};
        }
        try (Transaction attempt = nested()) {
            execute("CREATE INDEX " + name + " ON " + table.sql() + " ("
                    + session.dialect().quoteAll(columns) + ")");
            attempt.commit();
        } catch (ConnectionLost e) {
            throw e;
        } catch (DecantException e) {
            // It is another's table, or someone is using it.
            return () -> {};
        }
        return () -> execute(writer.deferredChecks() + drop);
    }

    @Override
    public @Nullable Table joined(Table table, List<Column> columns, Table parent, List<Column> referred) {
        boolean exact = Stream.concat(columns.stream(), referred.stream())
                .map(Column::type)
                .allMatch(type -> type instanceof IntegerType || type instanceof UuidType);
        return exact || !session.dialect().linksUnlikeColumns()
                ? null
                : new Queries(session.dialect()).joined(table, columns, parent, referred);
    }

    @Override
    public void execute(String sql) {
        session.execute(sql);
    }

    @Override
    public Cursor range(Select select, KeyRange range, long limit) {
        return reader.range(select, range, limit);
    }

    @Override
    public void matching(
            Select select,
            List<Column> by,
            Collection<Key> keys,
            boolean lock,
            BiConsumer<Key, @Nullable Object[]> each) {
        reader.matching(select, by, keys, lock, each);
    }

    @Override
    public long count(Select select) {
        return reader.count(select);
    }

    private Transaction start(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        open = true;
        return this;
    }

    private void rollBack() {
        try {
            if (depth == 0) {
                writer.end(false);
            } else {
                writer.undo(savepoint());
            }
        } catch (DecantException e) {
            session.discard();
            if (depth > 0) {
                // The server has ended the whole transaction, so nothing more may be written as if it had not.
                throw e instanceof ConnectionLost
                        ? e
                        : new Contention("'" + session.database() + "' ended the transaction", e);
            }
        }
    }

    private String savepoint() {
        return "decant_" + depth;
    }
}
