package decant.run

import static decant.mapping.Migration.Prefer.LEGACY
import static decant.mapping.Migration.Prefer.NEITHER
import static decant.mapping.Migration.Prefer.TARGET
import static decant.mapping.Words.idOf
import static decant.mapping.Words.legacy
import static decant.mapping.Words.migration
import static decant.mapping.Words.target
import static decant.testing.Engine.MYSQL
import static decant.testing.Engine.POSTGRES
import static decant.testing.Engine.SQLITE

import decant.Decant
import decant.Rig
import decant.RigSpec
import decant.mapping.Migration
import decant.testing.Engine
import decant.value.DecantException
import spock.lang.Requires

/** What the new application wrote is safe. */
class TargetSafetySpec extends RigSpec {
    private static final String ALL = 'SELECT id, v FROM t ORDER BY id'

    def 'a row that the migration did not create is never overwritten: #engine'() {
        given:
        letters(engine).inTarget("INSERT INTO t VALUES (1, 'keep')")

        expect:
        rig.run() == [t: [inserted: 3, rejected: 1]]
        rig.inTarget("INSERT INTO t (v) VALUES ('new')").inLegacy("INSERT INTO t VALUES (5, 'legacy')").run() ==
            [t: [unchanged: 3, rejected: 2]]
        rig.rows(ALL) == ['1|keep', '2|b', '3|c', '4|d', '5|new']
        rig.differences() == ['EXTRA t[id=1] t TARGET', 'EXTRA t[id=5] t TARGET']
        rig.decant.verify(new VerifyOptions().allowTargetEdits(true)).collect { [it.identical(), it.accepted(), it.rejected()] } ==
            [[true, 2, 2]]
        rig.decant.rollback([], false) == [t: 3]
        rig.rows(ALL) == ['1|keep', '5|new']

        where:
        engine << Engine.allAvailable()
    }

    def 'edits and deletes stand, and a change on both sides goes to #prefer: #engine'() {
        given:
        letters(engine, prefer).run()
        rig.inTarget("UPDATE t SET v = 'theirs' WHERE id IN (1, 2); DELETE FROM t WHERE id = 3")

        expect:
        rig.run() == [t: [unchanged: 4]]
        rig.inLegacy("UPDATE t SET v = 'ours' WHERE id > 1").differences().collect { it.split()[-1] } ==
            ['TARGET', 'BOTH', 'BOTH', 'SOURCE']
        rig.run() == [t: counts]
        rig.rows(ALL) == rows

        where:
        [engine, prefer, counts, rows] << Engine.allAvailable().collectMany {
            [[it, NEITHER, [updated: 1, unchanged: 1, rejected: 2], ['1|theirs', '2|theirs', '4|ours']],
             [it, TARGET, [updated: 1, unchanged: 1, skipped: 2], ['1|theirs', '2|theirs', '4|ours']],
             [it, LEGACY, [updated: 3, unchanged: 1], ['1|theirs', '2|ours', '3|ours', '4|ours']]]
        }
    }

    def 'the same change on both sides is no conflict'() {
        given:
        letters(SQLITE).run()

        expect:
        rig.inTarget("UPDATE t SET v = 'x' WHERE id = 1").inLegacy("UPDATE t SET v = 'x' WHERE id = 1").run() == [t: [unchanged: 4]]
        rig.inLegacy("UPDATE t SET v = 'y' WHERE id = 1").run() == [t: [updated: 1, unchanged: 3]]
    }

    def 'no delete cascades into the application\'s rows, or removes its edits: #engine'() {
        given:
        letters(engine).run()
        rig.inTarget('''CREATE TABLE likes (t BIGINT, FOREIGN KEY (t) REFERENCES t (id) ON DELETE CASCADE); INSERT INTO likes VALUES (1);
            UPDATE t SET v = 'edited' WHERE id = 2''')

        when:
        rig.decant.rollback([], force)

        then:
        DecantException refusal = thrown()
        refusal.message.contains(force ? 'rows of likes' : 'has been edited')
        rig.rows(ALL).size() == 4

        and:
        rig.inLegacy('DELETE FROM t WHERE id < 4').run(new RunOptions().force(true)) == [t: [unchanged: 1, rejected: 2, deleted: 1]]
        rig.rows(ALL) == ['1|a', '2|edited', '4|d']
        rig.rows('SELECT t FROM likes') == ['1']
        rig.inTarget('DELETE FROM likes').run(new RunOptions().force(true)) == [t: [unchanged: 1, rejected: 1, deleted: 1]]

        where:
        [engine, force] << [Engine.allAvailable(), [true, false]].combinations()
    }

    @Requires({ POSTGRES.available })
    def 'no delete cascades through a foreign key #how'() {
        given:
        rig.on(SQLITE, POSTGRES).inLegacy('CREATE TABLE t (id INT PRIMARY KEY); INSERT INTO t VALUES (1)').inTarget("""
            CREATE TABLE whole (id INT PRIMARY KEY) PARTITION BY HASH (id); CREATE SCHEMA "a.b";
            CREATE TABLE part PARTITION OF whole FOR VALUES WITH (MODULUS 1, REMAINDER 0);
            CREATE TABLE $likes (t INT REFERENCES $referred ON DELETE CASCADE)""")
        rig.migration('t') { into(target.table(written)) { it.keep('id') } }.run()

        when:
        rig.inTarget("INSERT INTO $likes VALUES (1)").decant.rollback([], false)

        then:
        DecantException refusal = thrown()
        refusal.message.contains('likes')
        rig.rows("SELECT t FROM $likes") == ['1']

        where:
        how                                    | written | referred | likes
        'to a partition of the table'          | 'whole' | 'part'   | 'likes'
        'to the table that it is a part of'    | 'part'  | 'whole'  | 'likes'
        'of a table that it cannot find again' | 'whole' | 'whole'  | '"a.b".likes'
    }

    def 'no delete cascades to a row that spells its parent #spelling: #engine'() {
        given:
        rig.on(SQLITE, engine).inLegacy("CREATE TABLE t (id INT PRIMARY KEY, v TEXT); INSERT INTO t VALUES (1, 'a'), (2, 'b')")
        if (engine == POSTGRES) {
            rig.inTarget("CREATE COLLATION nocase (provider = icu, locale = 'und-u-ks-level2', deterministic = false)")
        }
        boolean mustAgree = engine == POSTGRES && (rig.target.value('SHOW server_version_num') as int) >= 180_000
        rig.inTarget("""CREATE TABLE t (id INT PRIMARY KEY, v VARCHAR(9) ${engine == MYSQL ? '' : 'COLLATE nocase'} UNIQUE);
            CREATE TABLE likes (t $type ${mustAgree ? 'COLLATE nocase' : ''},
                FOREIGN KEY (t) REFERENCES t ($referred) ON DELETE CASCADE)""").keeping('t', 'id', 'v').run()

        when:
        rig.inTarget("INSERT INTO likes VALUES ($spelling)").decant.rollback([], false)

        then:
        DecantException refusal = thrown()
        refusal.message.contains('rows of likes that these migrations did not create refer to the row of t[id=1]')
        rig.inTarget('DELETE FROM likes').decant.rollback([], false) == [t: 2]

        where:
        [engine, type, referred, spelling] << Engine.allAvailable().collect { [it, 'VARCHAR(9)', 'v', "'A'"] } + [[SQLITE, '', 'id', "'1'"]]
    }

    @Requires({ MYSQL.available })
    def 'a foreign key of another database loses no row: ON DELETE #action, #rights on its table'() {
        given:
        letters(MYSQL).run()
        def other = MYSQL.create()
        String user = "${rig.target.name}@'127.0.0.1'"
        other.execute("""CREATE TABLE likes (t BIGINT, FOREIGN KEY (t) REFERENCES ${rig.target.name}.t (id) ON DELETE $action);
            INSERT INTO likes VALUES (1); CREATE USER $user; GRANT ALL ON ${rig.target.name}.* TO $user;
            GRANT $rights ON likes TO $user""")
        def limited = Decant.builder().database('legacy', rig.legacy.url).migrations(rig.migrations.values())
            .database('target', rig.target.url.replace('root@', "${rig.target.name}@"))

        when:
        try {
            limited.open().withCloseable { it.rollback([], false) }
        } catch (DecantException refusal) {
            assert refusal.message =~ /foreign key|rows of .*likes/
        }

        then:
        other.rows('SELECT t FROM likes') == [[1]]
        rig.rows(ALL).size() == left

        cleanup:
        other.execute("DROP USER $user").close()

        where:
        action     | rights   || left
        'CASCADE'  | 'USAGE'  || 0
        'SET NULL' | 'USAGE'  || 0
        'RESTRICT' | 'USAGE'  || 4
        'CASCADE'  | 'SELECT' || 4
    }

    def 'a rollback goes children first, and minds references that only the scripts know of'() {
        given:
        letters(SQLITE).inLegacy('CREATE TABLE c (t INT PRIMARY KEY); INSERT INTO c VALUES (1)').inTarget('CREATE TABLE c (id <id>, t INT)')
        rig.migration('c') { into(target.table('c')) { it.set('t', idOf('t', 't')) } }.run()
        rig.inTarget('INSERT INTO c (t) VALUES (2)')

        when:
        rig.decant.rollback(only, false)

        then:
        DecantException refusal = thrown()
        refusal.message.contains(reason)
        rig.inTarget('DELETE FROM c WHERE t = 2').decant.rollback([], false) == [c: 1, t: 4]

        where:
        only  || reason
        ['t'] || "the rows of 'c' refer to those of 't'"
        []    || 'rows of c that these migrations did not create'
    }

    def 'echo refuses to delete more than half of a table'() {
        given:
        letters(SQLITE).run()

        expect:
        rig.inLegacy('DELETE FROM t').attempt().table('t').problem().message.contains('4 of its 4 rows have left')
        rig.rows(ALL).size() == 4
        rig.inLegacy("INSERT INTO t VALUES (1, 'a'), (2, 'b')").run() == [t: [unchanged: 2, deleted: 2]]
    }

    def 'a target that was emptied and filled with other rows stops the run, and a reset spares those: #engine'() {
        given:
        letters(engine).run()
        rig.inTarget('DELETE FROM t').inTarget(refill)

        expect:
        rig.attempt().table('t').problem().message.contains('does not hold the rows that the ledger lists')
        rig.decant.reset([], true) == [:]
        rig.rows(ALL).size() == left

        where:
        [engine, refill, left] << Engine.allAvailable().collectMany {
            [[it, 'DELETE FROM t', 0], [it, "INSERT INTO t VALUES (1, 'p'), (2, 'q'), (3, 'r'), (4, 's')", 4]]
        }
    }

    def 'another source stops the run'() {
        given:
        letters(SQLITE).run()
        rig.inLegacy('CREATE TABLE other AS SELECT * FROM t')
        rig.declare(migration('t').from(legacy.table('other'), 'id').into(target.table('t')) { it.keep('id', 'v') }.build())

        expect:
        rig.attempt().table('t').problem().message.contains('and now reads')
        rig.run(new RunOptions().force(true)) == [t: [unchanged: 4]]
    }

    private Rig letters(Engine engine, Migration.Prefer prefer = NEITHER) {
        rig.on(SQLITE, engine).inTarget('CREATE TABLE t (id <id>, v TEXT)')
        rig.inLegacy("CREATE TABLE t (id INT PRIMARY KEY, v TEXT); INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, 'c'), (4, 'd')")
        rig.migration('t') { it.mode(Migration.Mode.ECHO).prefer(prefer).into(target.table('t')) { it.keep('id', 'v') } }
    }
}
