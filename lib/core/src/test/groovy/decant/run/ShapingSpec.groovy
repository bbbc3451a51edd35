package decant.run

import static decant.mapping.Words.child
import static decant.mapping.Words.column
import static decant.mapping.Words.element
import static decant.mapping.Words.idOf
import static decant.mapping.Words.index
import static decant.mapping.Words.legacy
import static decant.mapping.Words.migration
import static decant.mapping.Words.parent
import static decant.mapping.Words.parentId
import static decant.mapping.Words.target
import static decant.testing.Engine.SQLITE

import decant.Rig
import decant.RigSpec
import decant.mapping.Migration
import decant.testing.Engine

/** One row into several, and several into one. */
class ShapingSpec extends RigSpec {
    def 'children nest, and follow their list: #engine'() {
        given:
        rig.on(SQLITE, engine).inLegacy('''CREATE TABLE t (id INT PRIMARY KEY, doc TEXT);
            INSERT INTO t VALUES (1, '{"a": ["x", "y"], "b": ["z"]}'), (2, NULL)''')
        rig.inTarget('''CREATE TABLE t (id <id>, old INT);
            CREATE TABLE g (id <id>, t BIGINT NOT NULL, old INT, name VARCHAR(9), UNIQUE (t, name), FOREIGN KEY (t) REFERENCES t (id));
            CREATE TABLE e (g BIGINT NOT NULL, n INT NOT NULL, v VARCHAR(9), PRIMARY KEY (g, n), FOREIGN KEY (g) REFERENCES g (id))''')
        rig.migration('t') {
            into(target.table('t')) {
                it.set('old', column('id')).children(target.table('g'), { it.json('doc') }) {
                    it.key('name').set('t', parentId()).set('old', parent('id')).set('name', index())
                    it.children(target.table('e'), { it.element() }) { it.set('g', parentId()).set('n', index()).set('v', element()) }
                }
            }
        }
        String all = 'SELECT old, name, n, v FROM g JOIN e ON e.g = g.id ORDER BY name, n'

        expect:
        rig.run() == [t: [inserted: 2]]
        rig.rows(all) == ['1|a|0|x', '1|a|1|y', '1|b|0|z']

        when:
        List<String> id = rig.rows("SELECT id FROM g WHERE name = 'b'")
        rig.inLegacy('''UPDATE t SET doc = '{"b": ["w", "z"], "c": ["v"]}' WHERE id = 1''')

        then:
        rig.run() == [t: [updated: 1, unchanged: 1]]
        rig.rows(all) == ['1|b|0|w', '1|b|1|z', '1|c|0|v']
        rig.rows("SELECT id FROM g WHERE name = 'b'") == id
        rig.differences() == []

        where:
        engine << Engine.allAvailable()
    }

    def 'a row holds the id of its part, and is atomic with it: #engine'() {
        given:
        rig.on(SQLITE, engine).inLegacy('''CREATE TABLE t (id INT PRIMARY KEY, city TEXT);
            INSERT INTO t VALUES (1, 'Oslo'), (2, NULL), (3, 'Rome')''')
        rig.inTarget('''CREATE TABLE a (id <id>, city TEXT);
            CREATE TABLE t (id INT PRIMARY KEY CHECK (id < 3), a BIGINT, FOREIGN KEY (a) REFERENCES a (id))''')
        rig.migration('t') {
            into(target.table('t')) { it.keep('id').set('a', child(target.table('a')) { it.when { it.get('city') != null }.keep('city') }) }
        }

        expect:
        rig.run() == [t: [inserted: 2, rejected: 1]]
        rig.rows('SELECT city FROM a') == ['Oslo']
        rig.inLegacy("UPDATE t SET city = iif(id = 2, 'Lima', NULL)").run() == [t: [updated: 2, rejected: 1]]
        rig.rows('SELECT t.id, city FROM a LEFT JOIN t ON t.a = a.id') == ['2|Lima']

        where:
        engine << Engine.allAvailable()
    }

    def 'an include puts another table on the row: #from to #to'() {
        given:
        rig.on(from, to).inTarget('CREATE TABLE u (id INT PRIMARY KEY, emails TEXT)').inLegacy('''
            CREATE TABLE u (id INT PRIMARY KEY); INSERT INTO u VALUES (1), (2);
            CREATE TABLE e (id INT PRIMARY KEY, user_id BIGINT, address TEXT);
                INSERT INTO e VALUES (8, 1, 'b'), (7, 1, 'a'), (9, 3, 'c')''')
        rig.migration('u') {
            include('emails', legacy.table('e'), [user_id: 'id'])
            into(target.table('u')) { it.keep('id').set('emails') { it.rows('emails')*.text('address').join(',') } }
        }

        expect:
        rig.run() == [u: [inserted: 2]]
        rig.rows('SELECT * FROM u ORDER BY id') == ['1|a,b', '2|']

        where:
        [from, to] << Rig.ring
    }

    def 'the newest duplicate wins, takes the row over, and lends its id to the losers: #from to #to, batches of #size'() {
        given:
        rig.on(from, to).inLegacy('''CREATE TABLE v (id INT PRIMARY KEY, name VARCHAR(9), made <time>);
            INSERT INTO v VALUES (1, 'a', '2020-01-01 00:00:00'), (2, 'b', NULL), (3, 'a', '2021-01-01 00:00:00'),
                (4, NULL, NULL), (5, NULL, NULL);
            CREATE TABLE d (id INT PRIMARY KEY, v INT); INSERT INTO d VALUES (1, 1), (2, 3)''')
        rig.inTarget('''CREATE TABLE v (id <id>, old INT, name VARCHAR(9) UNIQUE);
            CREATE TABLE d (id INT PRIMARY KEY, v BIGINT, FOREIGN KEY (v) REFERENCES v (id))''')
        rig.migration('d') { into(target.table('d')) { it.keep('id').set('v', idOf('v', 'v')) } }.migration('v') {
            mode(Migration.Mode.ECHO).distinct(['name'], 'made').into(target.table('v')) { it.keep('name').set('old', column('id')) }
        }
        RunOptions options = new RunOptions().batchSize(size)
        String winners = 'SELECT old FROM d JOIN v ON v.id = d.v'

        expect:
        rig.run(options) == [v: [inserted: 4, skipped: 1], d: [inserted: 2]]
        rig.rows(winners) == ['3', '3']
        rig.inLegacy("INSERT INTO v VALUES (6, 'a', '2022-01-01 00:00:00')").run(options) ==
            [v: [updated: 1, unchanged: 3, skipped: 2], d: [unchanged: 2]]
        rig.rows(winners) == ['6', '6']
        rig.inLegacy('DELETE FROM v WHERE id = 6').run(options) == [v: [updated: 1, unchanged: 3, skipped: 1], d: [unchanged: 2]]
        rig.rows(winners) == ['3', '3']
        rig.differences() == []

        where:
        [from, to, size] << Rig.ring.collectMany { [it + 1, it + 100] }
    }

    def 'batches that match side by side end as they would in turn: #engine'() {
        given: 'neighbours share a tag, and every ninth row has the email of the row before'
        rig.on(SQLITE, engine).inLegacy("""CREATE TABLE u (id INT PRIMARY KEY, email TEXT, tag TEXT);
            INSERT INTO u VALUES ${(1..90).collect { "($it, 'e${it % 9 ? it : it - 1}', 't${it.intdiv(6)}')" }.join(', ')}""")
        rig.inTarget('''CREATE TABLE u (id <id>, email VARCHAR(9) UNIQUE); CREATE TABLE tags (id <id>, tag VARCHAR(9) UNIQUE);
            INSERT INTO u (email) VALUES ('e8'), ('e40')''')
        rig.migration('u') {
            into(target.table('u')) { it.keep('email').matchOn('email').child(target.table('tags')) { it.keep('tag').matchOn('tag') } }
        }

        expect:
        rig.run(new RunOptions().batchSize(2)).u.rejected == 10
        rig.rejects*.key() == (1..10).collect { "u[id=${it * 9}]" }
        rig.rejects*.reason().unique() == ['matches the row of another legacy row']
        rig.rows('SELECT count(*) FROM u UNION ALL SELECT count(*) FROM tags') == ['80', '15']

        where:
        engine << Engine.allAvailable()
    }

    def 'matchOn adopts a row once, and neither changes nor removes it: #engine, batches of #size'() {
        given:
        rig.on(SQLITE, engine).inLegacy('''CREATE TABLE u (id INT PRIMARY KEY, email TEXT, name TEXT);
            INSERT INTO u VALUES (1, 'a@x', 'old'), (2, 'b@x', 'old'), (3, 'a@x', 'twin'), (4, 'b@x', 'twin')''')
        rig.inTarget("CREATE TABLE u (id <id>, email VARCHAR(9), name TEXT); INSERT INTO u (email, name) VALUES ('a@x', 'mine')")
        Closure words = { into(target.table('u')) { it.keep('email', 'name').matchOn('email') } }
        rig.migration('u', words)

        expect:
        rig.decant.check([])*.message().any { it.contains('no unique constraint') }
        rig.run(new RunOptions().batchSize(size)) == [u: [inserted: 1, unchanged: 1, rejected: 2]]
        rig.decant.idOf('u', 1) == 1
        rig.inLegacy("UPDATE u SET name = 'new'").run() == [u: [updated: 1, unchanged: 1, rejected: 2]]
        rig.rows('SELECT name FROM u ORDER BY email') == ['mine', 'new']
        rig.differences() == []
        rig.migration('u') { prefer(Migration.Prefer.LEGACY).with(words) }.run() == [u: [updated: 1, unchanged: 1, rejected: 2]]
        rig.decant.rollback([], false) == [u: 1]
        rig.rows('SELECT email, name FROM u') == ['a@x|new']

        where:
        [engine, size] << [Engine.allAvailable(), [1, 100]].combinations()
    }

    def 'a key that is NULL or repeated gives the same rows in any batch and run: #engine, batches of #size'() {
        given:
        rig.on(engine, SQLITE).inTarget('CREATE TABLE t (lane INT, v TEXT)').inLegacy('''CREATE TABLE t (shop INT, lane INT, v VARCHAR(9));
            INSERT INTO t VALUES (1, 1, 'b'), (1, NULL, 'n'), (1, 1, 'a')''')
        rig.declare(migration('t').from(legacy.table('t'), 'shop', 'lane').into(target.table('t')) { it.keep('lane', 'v') }.build())

        expect:
        rig.run(new RunOptions().batchSize(size)) == [t: [inserted: 2, rejected: 1]]
        rig.run() == [t: [unchanged: 2, rejected: 1]]
        Rig.shown(rig.decant.refresh('t', [[1, null], [1, 1]])) == [unchanged: 2, rejected: 1]
        rig.rows('SELECT * FROM t ORDER BY v') == ['1|a', 'null|n']

        where:
        [engine, size] << [Engine.allAvailable(), [1, 100]].combinations()
    }

    def 'a reject lists every rule that failed, of the old row or the new, and an exception is one too'() {
        given:
        rig.on(SQLITE, SQLITE).inTarget('CREATE TABLE t (n INT, token TEXT)')
        rig.inLegacy('CREATE TABLE t (n INT PRIMARY KEY); INSERT INTO t VALUES (-1), (0), (2), (50)').migration('t') {
            require('not negative') { it.integer('n') >= 0 }.require('even') { it.integer('n') % 2 == 0 }
            into(target.table('t')) {
                it.set('n') { 100.intdiv(it.integer('n')) }.setOnce('token') { UUID.randomUUID() }
                    .require('above 2') { it.integer('n') > 2 }
            }
        }

        expect:
        rig.run() == [t: [inserted: 1, rejected: 3]]
        rig.rejects*.reason() == ['fails "not negative", "even"', 'ArithmeticException', 'fails "above 2"']
        rig.run() == [t: [unchanged: 1, rejected: 3]]
    }
}
