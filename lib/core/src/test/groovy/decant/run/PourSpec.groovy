package decant.run

import static decant.mapping.Words.column
import static decant.mapping.Words.idOf
import static decant.mapping.Words.legacy
import static decant.mapping.Words.migration
import static decant.mapping.Words.target
import static decant.testing.Engine.POSTGRES
import static decant.testing.Engine.SQLITE

import decant.Rig
import decant.RigSpec
import decant.testing.Engine
import spock.lang.Requires

/** A script that only copies columns is streamed in its first run. Nothing may show that but the time. */
class PourSpec extends RigSpec {
    static final List<String> TEXTS = ["''", "'plain'", "'Zoë 李'", "'trailing  '", "'ü' ", 'NULL', "'${'é' * 12}'"]

    def 'it gives the rows, rejects and ledger that batches give: #from to #to, seed #seed'() {
        given:
        def random = new Random(seed)
        def rows = (1..700).collect { int n ->
            def text = { TEXTS[random.nextInt(TEXTS.size())] }
            // Two ranges have a row that cannot be held.
            "(${n * 3}, ${n % 300 == 0 ? "'${'x' * 13}'" : text()}, ${text()}, ${random.nextInt(99999) / 100}, " +
                "'2020-0${1 + random.nextInt(9)}-11 1${random.nextInt(10)}:00:00', $n)"
        }
        rig.on(from, to).inLegacy("""CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(20), code VARCHAR(20), price DECIMAL(7,2), at <time>,
            unused INT); INSERT INTO t VALUES ${rows.join(', ')}""")
        ['poured', 'batched'].each {
            rig.inTarget("CREATE TABLE $it (at <time>, price DECIMAL(9,3), code CHAR(12), title VARCHAR(12), old BIGINT PRIMARY KEY)")
        }
        declare('poured', false)
        declare('batched', true)

        when:
        def first = rig.run(new RunOptions().batchSize(100))

        then:
        first.poured == first.batched
        first.poured.inserted >= 698
        rig.rows('SELECT * FROM poured ORDER BY old') == rig.rows('SELECT * FROM batched ORDER BY old')
        rig.rejects.groupBy { it.migration() }.collectEntries { name, all -> [name, all*.key()] }.with { poured == batched }

        when: 'batches read what the stream has recorded'
        rig.inLegacy('UPDATE t SET price = price + 1 WHERE id = 3')

        then:
        rig.run().poured.subMap('inserted', 'updated') == [updated: 1]
        rig.differences() == []
        rig.decant.rollback(['poured'], false) == [poured: first.poured.inserted]

        where:
        [from, to] << Rig.pairs
        seed = from.ordinal() * 3 + to.ordinal()
    }

    def 'times are moved between zones once, into #engine'() {
        given:
        rig.on(SQLITE, engine).inLegacy("CREATE TABLE t (id <id>, at <time>); INSERT INTO t VALUES (1, '2020-01-01 12:00:00')")
        rig.inTarget('CREATE TABLE t (id <id>, at <time>)').keeping('t', 'id', 'at')
        rig.legacyOptions = '?zone=Asia/Tokyo'
        rig.targetOptions = '?zone=UTC'

        expect:
        rig.run() == [t: [inserted: 1]]
        rig.rows("SELECT count(*) FROM t WHERE at = '2020-01-01 03:00:00'") == ['1']
        rig.run() == [t: [unchanged: 1]]

        where:
        engine << Engine.allAvailable()
    }

    @Requires({ Engine.POSTGRES.available })
    def 'a deferred constraint rejects its row and no other'() {
        given:
        rig.on(SQLITE, POSTGRES).inLegacy('CREATE TABLE t (id <id>, code INT); INSERT INTO t VALUES (1, 7), (2, 7), (3, 8)')
        rig.inTarget('CREATE TABLE t (id <id>, code INT UNIQUE DEFERRABLE INITIALLY DEFERRED)').keeping('t', 'id', 'code')

        expect:
        rig.run() == [t: [inserted: 2, rejected: 1]]
        rig.rejects*.key() == ['t[id=2]']
    }

    def 'children find the rows of a streamed parent, in the same run: #together'() {
        given:
        rig.on(SQLITE, SQLITE).inLegacy('''CREATE TABLE p (code TEXT PRIMARY KEY NOT NULL, id INT); CREATE TABLE c (id <id>, code TEXT);
            WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000) INSERT INTO p SELECT 'k' || i, i + 5 FROM n;
            INSERT INTO c SELECT id, code FROM p; INSERT INTO c VALUES (1, 'none'); ANALYZE''')
        rig.inTarget('CREATE TABLE p (id <id>, code TEXT); CREATE TABLE c (id <id>, p INT)').keeping('p', 'id', 'code')
        rig.migration('c') { into(target.table('c')) { it.keep('id').set('p', idOf('p', 'code')) } }

        when:
        def counts = together ? rig.run() : rig.run(new RunOptions().only('p')) + rig.run(new RunOptions().only('c'))

        then:
        counts == [p: [inserted: 3000], c: [inserted: 3000, rejected: 1]]
        rig.rows('SELECT count(*) FROM c WHERE p = id') == ['3000']

        where:
        together << [true, false]
    }

    private void declare(String name, boolean ruled) {
        def script = migration(name).from(legacy.table('t'))
            .into(target.table(name)) { it.keep('at', 'price', 'code').set('title', column('name')).set('old', column('id')) }
        rig.declare((ruled ? script.require('anything') { true } : script).build().withVersion('1'))
    }
}
