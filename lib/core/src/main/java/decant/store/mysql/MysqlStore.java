package decant.store.mysql;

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
import decant.store.jdbc.Sql;
import decant.store.jdbc.Writer;
import decant.value.Mistake;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A MySQL or MariaDB database. */
public final class MysqlStore extends JdbcStore implements Definable, Logged {
    /** The lock's name is server-wide, and at most 64 characters long. */
    private static final String LOCK = "CONCAT('decant:', LEFT(DATABASE(), 46), ':', CRC32(DATABASE()))";

    private static final LedgerLayout LEDGER = new MysqlLedgerLayout();

    private volatile MysqlWriter.@Nullable Settings settings;

    public MysqlStore(String name, DatabaseUrl url) {
        super(name, url, new MysqlDialect(), new MysqlCatalog(), false);
        if (url.path().isEmpty()) {
            throw new Mistake("the URL names no database. Write mysql://user@host/DATABASE.");
        }
    }

    @Override
    protected Connection connect(boolean writing) throws SQLException {
        Properties properties = url.properties();
        // The driver ignores options that it does not know, and must not ignore a demand for TLS.
        Stream.of("ssl-mode", "ssl_mode", "sslmode")
                .map(properties::remove)
                .filter(Objects::nonNull)
                .forEach(mode -> properties.put("sslMode", mode));
        // Without TLS, MySQL 8 and later take a password only under a key that the client must ask for.
        properties.putIfAbsent("allowPublicKeyRetrieval", "true");
        properties.putAll(Map.of(
                "database", url.path(),
                "useServerPrepStmts", "true",
                "allowMultiQueries", String.valueOf(writing),
                "allowLocalInfile", String.valueOf(writing && mayLoadData()),
                "tinyInt1isBit", "false",
                "yearIsDateType", "false",
                "useAffectedRows", "false",
                "dumpQueriesOnException", "false",
                "prepStmtCacheSize", "64"));
        String location = url.location().isEmpty() ? "localhost" : url.location();
        Connection connection = new org.mariadb.jdbc.Driver().connect("jdbc:mariadb://" + location + "/", properties);
        // A script may take its time over a row while the server waits to send more.
        dialect.execute(
                connection,
                "SET SESSION time_zone = '+00:00', net_write_timeout = 3600, wait_timeout = 604800"
                        + (writing
                                ? ", sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION', foreign_key_checks = 1, unique_checks = 1"
                                : ""));
        dialect.execute(
                connection, "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED" + (writing ? "" : ", READ ONLY"));
        return connection;
    }

    @Override
    protected String beginSql(boolean patient) {
        return "SET SESSION innodb_lock_wait_timeout = " + (patient ? 60 : 1) + "; BEGIN";
    }

    @Override
    protected Writer writer(Session session, Ledger ledger) {
        return new MysqlWriter(session, catalog, this::settings);
    }

    @Override
    protected LedgerLayout ledgerLayout() {
        return LEDGER;
    }

    @Override
    public Constraints constraints() {
        return new MysqlConstraints(this);
    }

    @Override
    public Ddl ddl() {
        return new MysqlDdl(this);
    }

    @Override
    public ChangeLog changeLog(Supplier<ClassLoader> module) {
        return new MysqlLog(this, module);
    }

    @Override
    public boolean writesInParallel() {
        return true;
    }

    @Override
    public @Nullable RunLock tryLock() {
        return lockOnConnection("SELECT COALESCE(GET_LOCK(" + LOCK + ", 0), 0)", "SELECT RELEASE_LOCK(" + LOCK + ")");
    }

    @Override
    public void advanceSequence(Table table, Column column, long beyond) {
        // Inserting an id moves AUTO_INCREMENT past it.
    }

    @Override
    public void restartSequence(Table table, Column column) {
        try (Session session = writing()) {
            if (session.values(new Sql("SELECT 1 FROM " + table.sql() + " LIMIT 1"), column)
                    .isEmpty()) {
                session.execute("ALTER TABLE " + table.sql() + " AUTO_INCREMENT = 1");
            }
        }
    }

    /** The driver then sends only a stream that it was given, or a file that the statement itself names. */
    private boolean mayLoadData() {
        return !"false".equals(url.options().get("allowLocalInfile"));
    }

    private MysqlWriter.Settings settings() {
        MysqlWriter.Settings known = settings;
        if (known == null) {
            boolean seesEveryTable =
                    reading(session -> session.jdbi(MysqlGrants::new)).hasEverywhere("SELECT");
            known = reading(session -> session.jdbi(handle -> handle.createQuery(
                            "SELECT @@auto_increment_increment, @@max_allowed_packet, @@local_infile")
                    .map((row, context) -> new MysqlWriter.Settings(
                            row.getLong(1), row.getLong(2), row.getBoolean(3) && mayLoadData(), seesEveryTable))
                    .one()));
            settings = known;
        }
        return known;
    }
}
