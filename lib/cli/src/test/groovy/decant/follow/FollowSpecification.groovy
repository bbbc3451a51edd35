package decant.follow

import decant.mapping.Migration
import decant.mapping.Words
import decant.testing.Engine
import decant.testing.TestDatabase
import spock.lang.AutoCleanup
import spock.lang.Specification
import spock.lang.Timeout

/** A source, a SQLite target and a follower in each test. */
@Timeout(120)
abstract class FollowSpecification extends Specification {
    static final List<Engine> LOGGED = Engine.allAvailable() - Engine.SQLITE

    @AutoCleanup
    TestDatabase target = Engine.SQLITE.create()

    @AutoCleanup
    TestDatabase legacy

    @AutoCleanup
    Follower follower = new Follower(to: target.url)

    void source(Engine engine, String schema) {
        legacy = engine.create().execute(schema)
        // PostgreSQL publishes a table only for its owner.
        follower.from = (engine == Engine.MYSQL ? legacy.readerUrl : legacy.url) + '?zone=UTC'
    }

    /** Echoes a table into a new one of the same name, with an id of its own and these columns as text. */
    void echo(String table, String... columns) {
        target.execute("CREATE TABLE $table (new_id INTEGER PRIMARY KEY AUTOINCREMENT, ${columns.collect { "$it TEXT" }.join(', ')})")
        follower.migration(table) {
            mode(Migration.Mode.ECHO)
            into(Words.target.table(table)) { row ->
                columns.each { column -> row.set(column) { show(it[column]) } }
            }
        }
    }

    static String show(Object value) {
        value instanceof byte[] ? value.encodeHex() : value
    }

    /** Waits until the query gives these rows, each as its values joined by bars. */
    void arrives(String query, List<String> rows) {
        follower.soon { assert target.rows(query)*.join('|').sort() == rows.toSorted() }
    }
}
