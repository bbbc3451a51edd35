package decant.store.jdbc;

import decant.store.Column;
import decant.store.ConnectionLost;
import decant.store.Cursor;
import decant.store.Refused;
import decant.store.Table;
import decant.value.DecantException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/** One connection on loan. Its errors arrive as Decant's own, with the database's name in them. */
public final class Session implements AutoCloseable {
    /** Work on the driver's own connection, for the bulk loops. */
    @FunctionalInterface
    public interface Work<T extends @Nullable Object> {
        T on(Connection connection) throws SQLException;
    }

    private final Pool pool;
    private final Handle handle;
    private boolean broken;

    Session(Pool pool, Handle handle) {
        this.pool = pool;
        this.handle = handle;
    }

    public Dialect dialect() {
        return pool.dialect();
    }

    /** What scripts call the database. */
    public String database() {
        return pool.name();
    }

    public Connection connection() {
        return handle.getConnection();
    }

    public <T extends @Nullable Object> T jdbi(Function<Handle, T> work) {
        try {
            return work.apply(handle);
        } catch (JdbiException e) {
            if (e.getCause() instanceof SQLException cause) {
                throw translate(cause);
            }
            throw e;
        }
    }

    public <T extends @Nullable Object> T jdbc(Work<T> work) {
        try {
            return work.on(connection());
        } catch (SQLException e) {
            throw translate(e);
        }
    }

    /** As {@link #jdbc}, but an error that a row's data caused is {@link Refused}. */
    public <T extends @Nullable Object> T writing(@Nullable Table table, Work<T> work) {
        try {
            return work.on(connection());
        } catch (SQLException e) {
            Refused refused = dialect().refusal(e, table);
            throw refused != null ? refused : translate(e);
        }
    }

    /** Runs text that has no parameters, exactly as it is. */
    public void execute(String sql) {
        jdbc(connection -> dialect().execute(connection, sql));
    }

    public PreparedStatement prepare(Sql sql) throws SQLException {
        PreparedStatement statement = connection().prepareStatement(dialect().forPreparing(sql.text()));
        for (int i = 0; i < sql.parameters().size(); i++) {
            dialect().bind(statement, i + 1, sql.parameters().get(i));
        }
        if (sql.mostRows() > 0) {
            statement.setMaxRows(sql.mostRows());
        }
        return statement;
    }

    /** A statement that will not close leaves the connection unfit for more. */
    public void release(PreparedStatement statement) {
        try {
            statement.close();
        } catch (SQLException e) {
            discard();
        }
    }

    public Cursor query(Sql sql, List<Column> columns, List<Column> key) {
        return jdbc(connection -> dialect().open(this, sql, columns, key));
    }

    /** The one column that a query selects. */
    public List<@Nullable Object> values(Sql sql, Column column) {
        List<@Nullable Object> values = new ArrayList<>();
        query(sql, List.of(column), List.of()).drain(row -> values.add(row[0]));
        return values;
    }

    public DecantException translate(SQLException error) {
        DecantException translated = pool.translate(error);
        broken |= translated instanceof ConnectionLost;
        return translated;
    }

    /** Makes {@link #close} drop the connection, whatever state it is in. */
    public void discard() {
        broken = true;
    }

    public boolean discarded() {
        return broken;
    }

    @Override
    public void close() {
        if (broken) {
            pool.evict(connection());
        } else {
            handle.close();
        }
    }
}
