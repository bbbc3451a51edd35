package decant.store.jdbc;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import decant.store.ConnectionLost;
import decant.store.Contention;
import decant.store.DatabaseUrl;
import decant.value.DecantException;
import decant.value.Mistake;
import java.sql.Connection;
import java.sql.SQLException;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.StatementExceptions;
import org.jspecify.annotations.Nullable;

/** The connections of one role to one database. Nothing connects until the first is asked for. */
public final class Pool implements AutoCloseable {
    /** Opens a connection and sets up its session. */
    @FunctionalInterface
    public interface Connector {
        Connection connect() throws SQLException;
    }

    static final int PATIENCE_SECONDS = 10;

    private final String name;
    private final DatabaseUrl url;
    private final Dialect dialect;
    private final int size;
    private final Connector connector;
    private @Nullable HikariDataSource connections;
    private @Nullable Jdbi jdbi;

    Pool(String name, DatabaseUrl url, Dialect dialect, int size, Connector connector) {
        this.name = name;
        this.url = url;
        this.dialect = dialect;
        this.size = size;
        this.connector = connector;
    }

    String name() {
        return name;
    }

    Dialect dialect() {
        return dialect;
    }

    Session borrow() {
        try {
            return new Session(this, jdbi().open());
        } catch (JdbiException e) {
            Throwable cause = e.getCause() != null && e.getCause().getCause() != null
                    ? e.getCause().getCause()
                    : e;
            String why = cause instanceof SQLException error ? dialect.describe(error) : "no connection came in time";
            throw new ConnectionLost("'" + name + "' cannot be reached: " + why, e);
        }
    }

    synchronized Jdbi jdbi() {
        if (jdbi == null) {
            connections = start();
            jdbi = Jdbi.create(connections);
            // By default Jdbi puts bound values, which are row values, into its messages.
            jdbi.getConfig(StatementExceptions.class).setMessageRendering(StatementExceptions.MessageRendering.NONE);
        }
        return jdbi;
    }

    DecantException translate(SQLException raw) {
        SQLException error = dialect.discreet(raw);
        String words = dialect.describe(error);
        return switch (dialect.trouble(error)) {
            case CONNECTION -> new ConnectionLost("the connection to '" + name + "' was lost: " + words, error);
            case CONTENTION -> new Contention("'" + name + "' is locked by someone else: " + words, error);
            case SYNTAX -> new Mistake("'" + name + "' does not accept the SQL: " + words, error);
            case OTHER -> new DecantException("'" + name + "' says: " + words, error);
        };
    }

    synchronized void evict(Connection connection) {
        if (connections != null) {
            dialect.abandon(connection);
            connections.evictConnection(connection);
            // What broke one connection has mostly broken its neighbours too.
            connections.getHikariPoolMXBean().softEvictConnections();
        }
    }

    @Override
    public synchronized void close() {
        if (connections != null) {
            connections.close();
        }
    }

    private HikariDataSource start() {
        HikariConfig config = new HikariConfig();
        config.setPoolName("decant-" + name);
        config.setMaximumPoolSize(size);
        // With a minimum of none from the start, the connection that tries the URL would be thrown away.
        config.setMinimumIdle(1);
        config.setConnectionTimeout(size == 1 ? 0 : PATIENCE_SECONDS * 1000L);
        config.setDataSource(new ConnectorSource(connector));
        try {
            HikariDataSource started = new HikariDataSource(config);
            started.setMinimumIdle(0);
            return started;
        } catch (com.zaxxer.hikari.pool.HikariPool.PoolInitializationException e) {
            if (e.getCause() instanceof DecantException known) {
                throw known;
            }
            String why =
                    e.getCause() instanceof SQLException error ? dialect.describe(error) : "the driver refuses the URL";
            throw new DecantException(
                    "cannot connect to '%s' at %s: %s. Check the URL, and that the database is there."
                            .formatted(name, url, why.replaceFirst("\\.$", "")),
                    e);
        }
    }
}
