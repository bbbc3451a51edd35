package decant.run

import static decant.mapping.Words.idOf
import static decant.mapping.Words.legacy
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

/** Tables that lack the key or the index by which their rows are looked for. */
class UnindexedSpec extends RigSpec {
    private static final Map<Engine, String> INDEXES = [
        (POSTGRES): "SELECT count(*) FROM pg_indexes WHERE indexname LIKE 'decant_scaffold%'",
        (SQLITE): "SELECT count(*) FROM sqlite_master WHERE name LIKE 'decant_scaffold%'",
    ]

    def 'an include by text finds its rows as the source compares them, over several statements: #engine'() {
        given:
        rig.on(engine, SQLITE).inTarget('CREATE TABLE u (id INT PRIMARY KEY, found INT)').inLegacy("""
            CREATE TABLE u (id INT PRIMARY KEY, code VARCHAR(9)); INSERT INTO u VALUES ${(1..9000).collect { "($it, 'k$it')" }.join(',')};
            CREATE TABLE e (code VARCHAR(9)); INSERT INTO e SELECT code FROM u WHERE id % 2 = 0; INSERT INTO e VALUES ('K2'), ('K8999')""")
        rig.migration('u') {
            include('codes', legacy.table('e'), [code: 'code'])
            into(target.table('u')) { it.keep('id').set('found') { it.rows('codes').size() } }
        }

        expect:
        rig.run(new RunOptions().batchSize(9000)) == [u: [inserted: 9000]]
        rig.rows('SELECT id, found FROM u WHERE found <> 1 - id % 2 ORDER BY id') == (engine == MYSQL ? ['2|2', '8999|1'] : [])

        where:
        engine << Engine.allAvailable()
    }

    def 'a table without a key loses just the copies that are ours: #engine, seed #seed'() {
        given:
        def random = new Random(seed)
        def any = { [random.nextInt(4) ?: null, [null, 'a', 'A', "b\"'"][random.nextInt(4)]] }
        def spell = { List row -> row.collect { it == null ? 'NULL' : "'${it.toString().replace("'", "''")}'" }.join(',') }
        def held = { rig.target.rows('SELECT n, word FROM t').countBy { it*.toString() } }
        Map<Integer, List> ours = (1..60).collectEntries { [it, any()] }
        List<List> theirs = (1..10).collect { any() }
        rig.on(SQLITE, engine).inTarget(table ?: 'CREATE TABLE t (n INT, word VARCHAR(9))')
        rig.inLegacy('CREATE TABLE t (id INT PRIMARY KEY, n INT, word TEXT)')
        rig.migration('t') { mode(Migration.Mode.ECHO).into(target.table('t')) { it.keep('n', 'word') } }
        rig.inTarget("INSERT INTO t VALUES ${theirs.collect { "(${spell(it)})" }.join(',')}")

        expect:
        3.times {
            ours.removeAll { random.nextInt(6) == 0 }
            ours.replaceAll { id, row -> random.nextBoolean() ? any() : row }
            rig.inLegacy("DELETE FROM t; INSERT INTO t VALUES ${ours.collect { id, row -> "($id, ${spell(row)})" }.join(',')}").run()
            assert held() == (theirs + ours.values()).countBy { it*.toString() }
        }
        rig.decant.rollback([], false) == [t: ours.size()]
        held() == theirs.countBy { it*.toString() }

        where:
        [engine, seed, table] << [Engine.allAvailable(), [1, 2], [null]].combinations() + (POSTGRES.available ? [[POSTGRES, 3, '''
            CREATE TABLE t (n INT, word VARCHAR(9)) PARTITION BY LIST (n);
            CREATE TABLE one PARTITION OF t FOR VALUES IN (1); CREATE TABLE rest PARTITION OF t DEFAULT''']] : [])
    }

    def 'a large rollback has an index for its references, and leaves none: #engine'() {
        given:
        family(engine).run()
        rig.inTarget("UPDATE p SET name = 'edited' WHERE id = 1")

        when:
        rig.decant.rollback([], false)

        then:
        thrown(DecantException)
        rig.rows(INDEXES[engine]) == ['0']

        and:
        rig.decant.rollback([], true) == [c: 300, p: 300]
        rig.rows('SELECT DISTINCT indexes FROM seen') == ['1']
        rig.rows(INDEXES[engine]) == ['0']

        where:
        engine << Engine.allAvailable() - MYSQL
    }

    @Requires({ POSTGRES.available })
    def 'a table that the application writes to is not locked for an index'() {
        given:
        family(POSTGRES).run()

        expect:
        rig.inTarget('INSERT INTO c VALUES (0, NULL)').decant.rollback([], false) == [c: 300, p: 300]
        rig.rows('SELECT DISTINCT indexes FROM seen') == ['0']
    }

    @Requires({ POSTGRES.available })
    def 'the index of a table with an odd name in another schema is removed too'() {
        given:
        family(POSTGRES).inTarget('CREATE SCHEMA "a b"; CREATE TABLE "a b"."c.d" (p BIGINT REFERENCES p)').run()

        expect:
        rig.decant.rollback([], false) == [c: 300, p: 300]
        rig.rows('SELECT DISTINCT indexes FROM seen') == ['2']
        rig.rows(INDEXES[POSTGRES]) == ['0']
    }

    @Requires({ POSTGRES.available })
    def 'a user who may not make the index does without'() {
        given:
        String role = "clerk_${System.nanoTime()}"
        family(POSTGRES).run()
        rig.inTarget("""CREATE ROLE $role LOGIN; GRANT USAGE ON SCHEMA decant TO $role;
            GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public, decant TO $role""")
        def clerk = Decant.builder().database('legacy', rig.legacy.url)
            .database('target', rig.target.url.replaceFirst('//\\w+@', "//$role@"))

        expect:
        clerk.migrations(rig.migrations.values()).open().withCloseable { it.rollback([], false) } == [c: 300, p: 300]
        rig.rows('SELECT DISTINCT indexes FROM seen') == ['0']

        cleanup:
        rig.inTarget("DROP OWNED BY $role; DROP ROLE $role")
    }

    /** Parents, and children with no index on their reference. Deleting a parent notes how many indexes were lent. */
    private Rig family(Engine engine) {
        String note = "INSERT INTO seen ${INDEXES[engine]};"
        rig.on(SQLITE, engine).inLegacy("""CREATE TABLE p (id INT PRIMARY KEY, name TEXT); CREATE TABLE c (id INT PRIMARY KEY);
            INSERT INTO p VALUES ${(1..300).collect { "($it, 'p')" }.join(',')}; INSERT INTO c SELECT id FROM p""")
        rig.inTarget("""CREATE TABLE p (id <id>, name TEXT); CREATE TABLE seen (indexes INT);
            CREATE TABLE c (id INT PRIMARY KEY, p BIGINT REFERENCES p (id) DEFERRABLE INITIALLY DEFERRED)""")
        rig.inTarget(engine == SQLITE ? "CREATE TRIGGER note AFTER DELETE ON p BEGIN $note END" : """
            CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS \$\$ BEGIN $note RETURN NULL; END \$\$;
            CREATE TRIGGER note AFTER DELETE ON p EXECUTE FUNCTION note()""")
        rig.keeping('p', 'name').migration('c') { into(target.table('c')) { it.keep('id').set('p', idOf('p', 'id')) } }
    }
}
