package decant.testing

import groovy.transform.CompileStatic
import java.nio.file.Files
import java.nio.file.Path
import java.sql.Connection
import java.sql.ResultSet
import java.sql.Statement

/** A database of one test's own. Every call uses a new connection, so none lingers and none is hurt by a restart. */
@CompileStatic
abstract class TestDatabase implements AutoCloseable {
    abstract Engine getEngine()

    /** The URL as a user would give it to Decant. */
    abstract String getUrl()

    /** The URL of a user who has only the rights that the manual asks of a source. Servers show such a user less. */
    String getReaderUrl() {
        url
    }

    /** A plain JDBC connection, which the caller closes. */
    abstract Connection connect()

    /** Ends every connection to this database from the server's side. */
    abstract void cutConnections()

    /** Crashes the whole server and waits until it is back. */
    abstract void restartServer()

    @Override
    abstract void close()

    /** Runs one statement, or several separated by semicolons. */
    TestDatabase execute(String sql) {
        try (Connection connection = connect(); Statement statement = connection.createStatement()) {
            statement.escapeProcessing = false
            run(statement, sql)
        }
        this
    }

    /** Runs a dump file. */
    TestDatabase load(Path dump) {
        execute(Files.readString(dump))
    }

    /** The result of a query, with the values that the driver's {@code getObject} gives. */
    List<List<Object>> rows(String sql) {
        List<List<Object>> rows = []
        try (Connection connection = connect(); ResultSet result = connection.createStatement().executeQuery(sql)) {
            while (result.next()) {
                rows << (1..result.metaData.columnCount).collect { int column -> result.getObject(column) }
            }
        }
        rows
    }

    /** The value of a query that gives one row of one column. */
    Object value(String sql) {
        List<List<Object>> rows = rows(sql)
        assert rows*.size() == [1]
        rows[0][0]
    }

    @Override
    String toString() {
        engine
    }

    protected void run(Statement statement, String sql) {
        statement.execute(sql)
    }
}
