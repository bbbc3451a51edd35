package decant.store.sqlite;

import decant.store.Column;
import decant.store.Constraints;
import decant.store.DatabaseUrl;
import decant.store.Ddl;
import decant.store.Definable;
import decant.store.Ledger;
import decant.store.Select;
import decant.store.Table;
import decant.store.Transaction;
import decant.store.jdbc.JdbcStore;
import decant.store.jdbc.LedgerLayout;
import decant.store.jdbc.Session;
import decant.store.jdbc.Writer;
import decant.value.Mistake;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** A SQLite file. It is never created by opening it, and its journal mode is left as found. */
public final class SqliteStore extends JdbcStore implements Definable {
    private static final int BUSY_MILLIS = 60_000;
    private static final int WRITE_CACHE_KIB = 32 << 10;
    private static final LedgerLayout LEDGER = new SqliteLedgerLayout();

    private final Path file;

    /** @param base the folder that a relative path starts from */
    public SqliteStore(String name, DatabaseUrl url, Path base) {
        super(name, url, new SqliteDialect(), new SqliteCatalog(), true);
        this.file = url.file(base);
    }

    /** Makes the file from a SQL script, unless it exists. It appears whole or not at all. */
    public void createFrom(Path script) {
        if (Files.exists(file)) {
            return;
        }
        try {
            Path draft = Files.createTempFile(Files.createDirectories(file.resolveSibling("")), "decant", ".db");
            try {
                SQLiteConfig config = new SQLiteConfig();
                config.setSynchronous(SQLiteConfig.SynchronousMode.OFF);
                try (Connection connection = config.createConnection("jdbc:sqlite:" + draft)) {
                    dialect.execute(connection, Files.readString(script));
                }
                try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                    written.force(true);
                }
                Files.move(draft, file);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (java.nio.file.FileAlreadyExistsException e) {
            // Another process has made it meanwhile, which is as good.
        } catch (IOException | SQLException e) {
            String why = e instanceof SQLException error ? dialect.describe(error) : e.toString();
            throw new Mistake("cannot make " + file + " from " + script + ": " + why, e);
        }
    }

    @Override
    protected Connection connect(boolean writing) throws SQLException {
        if (!Files.isRegularFile(file)) {
            throw new Mistake("there is no SQLite file " + file + ". Check the path, or create the database first.");
        }
        SQLiteConfig config = new SQLiteConfig(url.properties());
        config.resetOpenMode(SQLiteOpenMode.CREATE);
        config.setOpenMode(SQLiteOpenMode.NOMUTEX);
        config.setBusyTimeout(BUSY_MILLIS);
        config.setGetGeneratedKeys(false);
        config.enforceForeignKeys(true);
        if (writing) {
            config.setCacheSize(-WRITE_CACHE_KIB);
        }
        Connection connection = config.createConnection("jdbc:sqlite:" + file.toUri());
        // Unlike opening read-only, this lets SQLite undo what a killed writer has left in the journal.
        dialect.execute(connection, "PRAGMA query_only = " + !writing);
        return connection;
    }

    @Override
    protected String beginSql(boolean patient) {
        return "BEGIN IMMEDIATE";
    }

    @Override
    protected Writer writer(Session session, Ledger ledger) {
        return new SqliteWriter(session, catalog, ledger);
    }

    @Override
    protected LedgerLayout ledgerLayout() {
        return LEDGER;
    }

    @Override
    public Constraints constraints() {
        return new SqliteConstraints(this);
    }

    @Override
    public Ddl ddl() {
        return new SqliteDdl(this, file);
    }

    @Override
    public boolean writesInParallel() {
        return false;
    }

    @Override
    public @Nullable RunLock tryLock() {
        identity();
        return FileRunLock.tryLock(file);
    }

    @Override
    public void advanceSequence(Table table, Column column, long beyond) {
        // A new rowid is always above those in the table.
    }

    @Override
    public void restartSequence(Table table, Column column) {
        try (Transaction transaction = begin(true)) {
            if (transaction.count(Select.of(table, List.of(), List.of())) == 0) {
                transaction.ledger().putFacts(0, Collections.singletonMap(SqliteWriter.highestIdFact(table), null));
                if (SqliteCatalog.AUTOINCREMENT.equals(column.defaultSql())) {
                    transaction.execute("DELETE FROM sqlite_sequence WHERE name = '"
                            + table.name().replace("'", "''") + "'");
                }
                transaction.commit();
            }
        }
    }
}
