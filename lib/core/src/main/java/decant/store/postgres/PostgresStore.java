package decant.store.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import decant.store.ChangeLog;
import decant.store.Column;
import decant.store.Constraints;
import decant.store.DatabaseUrl;
import decant.store.Ddl;
import decant.store.Definable;
import decant.store.Ledger;
import decant.store.Logged;
import decant.store.Table;
import decant.store.jdbc.JdbcStore;
import decant.store.jdbc.LedgerLayout;
import decant.store.jdbc.Session;
import decant.store.jdbc.Writer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL database. */
public final class PostgresStore extends JdbcStore implements Definable, Logged {
    /** "DCNT", the first half of every advisory lock's key. */
    static final int LOCK_CLASS = 0x44434E54;

    private static final LedgerLayout LEDGER = new PostgresLedgerLayout();

    public PostgresStore(String name, DatabaseUrl url) {
        super(name, url, new PostgresDialect(), new PostgresCatalog(), false);
    }

    @Override
    protected Connection connect(boolean writing) throws SQLException {
        Properties properties = url.properties();
        properties.putIfAbsent("ApplicationName", "decant");
        properties.putIfAbsent("tcpKeepAlive", "true");
        properties.putIfAbsent("logServerErrorDetail", "false");
        String database = java.net.URLEncoder.encode(url.path(), UTF_8);
        String location = url.location().isEmpty() ? "localhost" : url.location();
        Connection connection =
                new org.postgresql.Driver().connect("jdbc:postgresql://" + location + "/" + database, properties);
        if (connection == null) {
            throw new SQLException("the driver does not understand the URL");
        }
        // Without row_security = off, a policy would hide rows instead of raising an error.
        // The planner settings favour the index for a batch of keys, and spare each batch a compilation.
        dialect.execute(
                connection,
                "SET TimeZone = 'UTC'; SET IntervalStyle = 'postgres'; SET extra_float_digits = 3; SET row_security = off;"
                        + " SET standard_conforming_strings = on; SET jit = off; SET random_page_cost = 1.1;"
                        + " SET max_parallel_workers_per_gather = 0;"
                        + " SET default_transaction_isolation = 'read committed'"
                        + (writing ? "" : "; SET default_transaction_read_only = on"));
        return connection;
    }

    @Override
    protected String beginSql(boolean patient) {
        return "BEGIN; SET LOCAL lock_timeout = '" + (patient ? "60s" : "250ms") + "'";
    }

    @Override
    protected Writer writer(Session session, Ledger ledger) {
        return new PostgresWriter(session);
    }

    @Override
    protected LedgerLayout ledgerLayout() {
        return LEDGER;
    }

    @Override
    public Constraints constraints() {
        return new PostgresConstraints(this);
    }

    @Override
    public Ddl ddl() {
        return new PostgresDdl(this);
    }

    @Override
    public ChangeLog changeLog(Supplier<ClassLoader> module) {
        return new PostgresLog(this, module);
    }

    @Override
    public boolean writesInParallel() {
        return true;
    }

    @Override
    public @Nullable RunLock tryLock() {
        return lockOnConnection(
                "SELECT pg_try_advisory_lock(" + LOCK_CLASS + ", -1)",
                "SELECT pg_advisory_unlock(" + LOCK_CLASS + ", -1)");
    }

    @Override
    public void advanceSequence(Table table, Column column, long beyond) {
        // One statement reads and sets, so the application has only microseconds in which to pass the new value.
        onSequence(
                column,
                sequence -> "SELECT setval(" + PostgresDialect.literal(sequence) + ", LEAST(" + beyond
                        + ", (SELECT seqmax FROM pg_sequence WHERE seqrelid = " + PostgresDialect.literal(sequence)
                        + "::regclass))) FROM " + sequence + " WHERE last_value - (NOT is_called)::int < " + beyond);
    }

    @Override
    public void restartSequence(Table table, Column column) {
        // Only a sequence that the column owns: another table may draw from any other.
        onSequence(
                column,
                sequence -> "SELECT setval(seqrelid, seqstart, false) FROM pg_sequence WHERE seqrelid = "
                        + "pg_get_serial_sequence(" + PostgresDialect.literal(table.sql()) + ", "
                        + PostgresDialect.literal(column.name())
                        + ")::regclass AND NOT EXISTS (SELECT FROM " + table.sql() + ")"
                        + " AND (SELECT count(*) FROM pg_depend WHERE refobjid = seqrelid AND classid = 'pg_attrdef'::regclass) < 2");
    }

    private void onSequence(Column column, UnaryOperator<String> sql) {
        String sequence = PostgresCatalog.sequenceOf(column.defaultSql());
        if (sequence != null) {
            try (Session session = writing()) {
                session.execute(sql.apply(sequence));
            }
        }
    }
}
