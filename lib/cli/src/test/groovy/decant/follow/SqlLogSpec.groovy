package decant.follow

import static decant.mapping.Words.column

import decant.mapping.Migration
import decant.mapping.Words
import decant.run.RunOptions
import decant.testing.Engine
import java.util.concurrent.CompletionException
import java.util.concurrent.atomic.AtomicBoolean

/** What the binlog and the write-ahead log must both get right. */
class SqlLogSpec extends FollowSpecification {
    static final Map<Engine, Map<String, String>> KEYS = [
            (Engine.MYSQL)   : ['int unsigned': '4000000000', 'tinyint': '-7', 'mediumint unsigned': '16000000',
                                'bigint unsigned': '18446744073709551615', 'decimal(9,2)': '1.50', 'char(5)': "'ü🌱'",
                                'varchar(5) CHARACTER SET latin1': "'é€'", 'binary(3)': "X'ff'", 'date': "'2020-02-29'",
                                'datetime(6)': "'1969-01-02 03:04:05.000006'", 'timestamp': "'2020-01-02 03:04:05'"],
            (Engine.POSTGRES): ['smallint': '-7', 'numeric': '1.50', 'numeric(9,2)': '1.5', 'char(5)': "'ü🌱'", 'bytea': "'\\xff00'",
                                'uuid': "'00112233-4455-6677-8899-aabbccddeeff'", 'date': "'2020-02-29'",
                                'timestamp': "'1969-01-02 03:04:05.000006'", 'timestamp(3)': "'2020-01-02 03:04:05.006'",
                                'timestamptz': "'2020-01-02 03:04:05.000006+02'"]]

    def 'every kind of change arrives from the log of #engine, without another pass'() {
        given:
        def types = KEYS[engine]
        def names = (1..types.size()).collect { "k$it" as String }
        source(engine, """
            CREATE TABLE notes (id integer PRIMARY KEY, n integer, tier varchar(9) DEFAULT 'basic',
                body ${engine == Engine.MYSQL ? 'medium' : ''}text);
            CREATE TABLE keyed (v integer, ${[names, types.keySet().toList()].transpose()*.join(' ').join(', ')},
                PRIMARY KEY (${names.join(', ')}));
            CREATE TABLE owners (id integer PRIMARY KEY, email varchar(20));
            CREATE TABLE pets (id integer PRIMARY KEY, owner integer);
            ${engine == Engine.POSTGRES ? 'ALTER TABLE pets REPLICA IDENTITY FULL;' : ''}
            INSERT INTO owners VALUES (3, 'a'), (4, 'b');
            INSERT INTO pets VALUES (1, 3)""")
        echo('notes', 'id', 'n', 'tier', 'body')
        echo('keyed', 'v')
        target.execute('''CREATE TABLE owners (id INTEGER PRIMARY KEY, was INTEGER, email TEXT UNIQUE, pets INTEGER);
            CREATE TABLE pets (id INTEGER PRIMARY KEY, owner INTEGER REFERENCES owners)''')
        follower.migration('owners') {
            include('pets', Words.legacy.table('pets'), [owner: 'id'])
            into(Words.target.table('owners')) { it.keep('email').set('was', column('id')).set('pets') { it['pets'].size() } }
        }
        follower.migration('pets') {
            into(Words.target.table('pets')) { it.keep('id').set('owner', Words.idOf('owners', 'owner')) }
        }
        String body = new byte[75_000].tap { new Random(1).nextBytes(it) }.encodeBase64()
        follower.start()

        when: 'a NULL stands where the column has a default'
        legacy.execute("INSERT INTO notes VALUES (1, 1, NULL, '$body')")

        then:
        arrives('SELECT id, n, tier FROM notes', ['1|1|null'])

        when: 'an update leaves a large value alone, in a later batch and in the same one'
        legacy.execute("UPDATE notes SET n = 2; INSERT INTO notes VALUES (2, 1, 'x', '$body'); UPDATE notes SET n = 3 WHERE id = 2")

        then:
        arrives('SELECT n, body FROM notes', ["2|$body", "3|$body"]*.toString())

        when: 'a key has a column of every type that is taken from the log'
        legacy.execute("INSERT INTO keyed VALUES (1, ${types.values().join(', ')})")
        arrives('SELECT v FROM keyed', ['1'])
        legacy.execute('DELETE FROM keyed')

        then:
        arrives('SELECT v FROM keyed', [])

        when: 'an included row moves to another owner'
        legacy.execute('UPDATE pets SET owner = 4')

        then:
        arrives('SELECT id, was, pets FROM owners', ['1|3|0', '2|4|1'])

        when: 'a row that others refer to gets a new key, twice'
        legacy.execute('UPDATE owners SET id = 40 WHERE id = 4; UPDATE owners SET id = 400 WHERE id = 40; UPDATE pets SET owner = 400')

        then: 'it stays one row, with its id'
        arrives('SELECT id, was, pets FROM owners', ['1|3|0', '2|400|1'])
        follower.decant.idOf('owners', 400) == 2
        target.value('SELECT owner FROM pets') == 2
        follower.passes.sort() == ['keyed', 'notes', 'owners', 'pets']

        when: 'the connections are cut'
        legacy.cutConnections()
        legacy.execute('UPDATE notes SET n = 4')

        then:
        arrives('SELECT n FROM notes', ['4', '4'])
        follower.cutover().go()
        follower.ended.join().keySet().containsAll('notes', 'owners')

        where:
        engine << LOGGED
    }

    def 'rows of #engine that move or arrive during the backfill are there once'() {
        given:
        source(engine, "CREATE TABLE t (id integer PRIMARY KEY); INSERT INTO t VALUES (${(10..1000).join('), (')})")
        target.execute('CREATE TABLE t (id INTEGER)')
        def struck = new AtomicBoolean()
        follower.migration('t') {
            mode(Migration.Mode.ECHO)
            skip('never') {
                if (it['id'] == 100 && !struck.getAndSet(true)) {
                    legacy.execute('UPDATE t SET id = 1 WHERE id = 900; UPDATE t SET id = 900 WHERE id = 20')
                }
                false
            }
            into(Words.target.table('t')) { it.keep('id') }
        }

        when:
        def writer = Thread.start { legacy.execute((1001..5000).collect { "BEGIN; INSERT INTO t VALUES ($it); COMMIT" }.join(';')) }
        follower.start(new RunOptions().workers(1).batchSize(50))
        writer.join()

        then:
        arrives('SELECT id FROM t', ([1] + (10..5000) - 20)*.toString())

        where:
        engine << LOGGED
    }

    def 'nothing of #engine is skipped after a broken target, a lost position, or a table that is altered or emptied'() {
        given:
        source(engine, 'CREATE TABLE t (id integer PRIMARY KEY, v integer)')
        echo('t', 'id', 'v')
        follower.start(new RunOptions().force(true))

        when:
        target.execute('ALTER TABLE t RENAME v TO w')
        legacy.execute("INSERT INTO t VALUES (${(1..500).collect { "$it, 1" }.join('), (')})")
        follower.ended.join()

        then: 'it stops, and rejects nothing'
        thrown(CompletionException)

        when:
        target.execute('ALTER TABLE t RENAME w TO v')
        follower.start()

        then:
        arrives('SELECT count(*) FROM t', ['500'])
        follower.passes == []
        follower.rejects == []

        when:
        follower.stop()
        legacy.execute('UPDATE t SET v = 2')
        expire()
        follower.start(new RunOptions().force(true))

        then:
        follower.notices.any { it.contains('the stored position has expired') }
        target.rows('SELECT DISTINCT v FROM t') == [['2']]

        when:
        legacy.execute(engine == Engine.MYSQL ? 'ALTER TABLE t ADD a integer FIRST; UPDATE t SET v = 3'
                : 'ALTER TABLE t ALTER v TYPE integer USING 3')

        then:
        arrives('SELECT DISTINCT v FROM t', ['3'])

        when:
        legacy.execute('TRUNCATE t')

        then:
        arrives('SELECT v FROM t', [])

        where:
        engine << LOGGED
    }

    def 'check says what a user of #engine lacks'() {
        given:
        source(engine, "CREATE TABLE t (id integer PRIMARY KEY)")
        legacy.execute("CREATE USER $legacy.name; GRANT SELECT ON t TO $legacy.name")
        follower.from = legacy.url.replaceFirst('//\\w+@', "//$legacy.name@")
        echo('t', 'id')

        expect:
        follower.decant.checkFollowing([])*.message().first() =~ /^is polled, reading every row: the user needs: $remedy/

        cleanup:
        follower.close()
        legacy.execute("REVOKE SELECT ON t FROM $legacy.name; DROP USER $legacy.name")

        where:
        [engine, remedy] << [[Engine.MYSQL, 'GRANT REPLICATION SLAVE'], [Engine.POSTGRES, 'ALTER ROLE .* REPLICATION; .*GRANT CREATE']]
                .findAll { it[0] in LOGGED }
    }

    /** The server lets go of its log once the last reader's connection has gone. */
    private void expire() {
        if (legacy.engine == Engine.POSTGRES) {
            String slots = 'FROM pg_replication_slots WHERE database = current_database()'
            legacy.execute("SELECT pg_terminate_backend(active_pid, 10000) $slots; SELECT pg_drop_replication_slot(slot_name) $slots")
        } else {
            legacy.rows("SELECT id FROM information_schema.processlist WHERE command = 'Binlog Dump'")
                    .each { legacy.execute("KILL ${it[0]}") }
            legacy.execute('FLUSH BINARY LOGS')
            while (legacy.rows('SHOW BINARY LOGS').size() > 1) {
                legacy.execute("FLUSH ENGINE LOGS; PURGE BINARY LOGS TO '${legacy.rows('SHOW BINARY LOGS')[-1][0]}'")
            }
        }
    }
}
