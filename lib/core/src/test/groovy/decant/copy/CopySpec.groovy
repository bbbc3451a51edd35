package decant.copy

import static decant.testing.Engine.MYSQL
import static decant.testing.Engine.POSTGRES
import static decant.testing.Engine.SQLITE

import decant.Rig
import decant.run.RunOptions
import decant.run.TableResult
import decant.run.VerifyOptions
import decant.testing.Engine
import decant.value.Mistake
import java.sql.SQLException
import spock.lang.Requires

class CopySpec extends CopySpecification {
    static final String SHOP = '''
        CREATE TABLE shops (id <id>, code VARCHAR(9) NOT NULL UNIQUE, tier VARCHAR(9) DEFAULT 'it''s', stock INT NOT NULL DEFAULT -3);
        CREATE TABLE items (id <id>, shop_id BIGINT, name VARCHAR(20), FOREIGN KEY (shop_id) REFERENCES shops (id) ON DELETE CASCADE);
        CREATE INDEX by_name ON items (name, shop_id);
        INSERT INTO shops (code) VALUES ('a'), ('b'), ('gone');
        INSERT INTO items (shop_id, name) VALUES (1, 'x'), (2, 'y'), (NULL, 'z');
        DELETE FROM shops WHERE code = 'gone';'''

    def 'the schema arrives with the rows, from #from to #to'() {
        given:
        rig.on(from, to).inLegacy(from == SQLITE ? SHOP.replace('<id>', '<id> AUTOINCREMENT') : SHOP)

        when:
        def result = copy.run()

        then:
        result.succeeded()
        result.created() == ['items', 'shops']
        result.omitted().collect { it.contains('hides from a user') } == (from == MYSQL ? [true] : [])
        differences == []
        made('shops').columns().findAll { !it.nullable() }*.name() == ['id', 'code', 'stock']
        made('shops').keys().collect { it*.name() } == [['id'], ['code']]
        made('items').indexes().any { it.columns() == ['name', 'shop_id'] && !it.unique() }

        and: 'a second copy writes no row'
        counts() == [shops: [unchanged: 2], items: [unchanged: 3]]

        when: 'the application takes over'
        rig.inTarget("INSERT INTO shops (code) VALUES ('new'); DELETE FROM shops WHERE id = 1")

        then: 'it gets the defaults, an id that was never used, and the cascade'
        rig.rows("SELECT id, tier, stock FROM shops WHERE code = 'new'") == ["4|it's|-3"]
        rig.rows('SELECT name FROM items ORDER BY id') == ['y', 'z']

        where:
        [from, to] << Rig.pairs
    }

    def 'a later copy brings what has changed, from #from to #to'() {
        given:
        rig.on(from, to).inLegacy(SHOP)
        counts()

        when:
        rig.inLegacy('''INSERT INTO shops (id, code) VALUES (50, 'c'); INSERT INTO items VALUES (60, 50, 'w');
            UPDATE items SET name = 'X' WHERE id = 1; DELETE FROM items WHERE id = 3''')

        then:
        counts() == [shops: [inserted: 1, unchanged: 2], items: [inserted: 1, updated: 1, unchanged: 1]]
        differences == ['EXTRA items[id=3]']

        when:
        rig.inTarget("INSERT INTO shops (code) VALUES ('new'); UPDATE items SET name = 'edited' WHERE id = 2")

        then:
        rig.target.value("SELECT id FROM shops WHERE code = 'new'") > 50
        copy.only(['items']).verify(new VerifyOptions().repair(true))*.repaired() == [1]
        rig.target.value('SELECT name FROM items WHERE id = 2') == 'y'

        where:
        [from, to] << Rig.ring
    }

    def 'a table without a key keeps its duplicates and follows its source, from #from to #to'() {
        given:
        rig.on(from, to).inLegacy("CREATE TABLE log (n INT, s TEXT); INSERT INTO log VALUES (1, 'a'), (1, 'a'), (2, NULL), (NULL, NULL)")

        expect:
        counts() == [log: [inserted: 4]]
        counts() == [log: [unchanged: 4]]

        when:
        rig.inLegacy("UPDATE log SET s = 'b' WHERE n = 2; INSERT INTO log VALUES (1, 'a')")
        counts()

        then:
        rig.rows('SELECT n, s FROM log').sort() == ['1|a', '1|a', '1|a', '2|b', 'null|null']
        differences == []

        where:
        [from, to] << Rig.ring
    }

    def 'a stopped copy carries on, and only then gets its indexes, from #from to #to'() {
        given:
        rig.on(from, to).inLegacy('CREATE TABLE t (id INT PRIMARY KEY, n INT); CREATE INDEX n ON t (n)')
        rig.inLegacy("INSERT INTO t VALUES ${(1..90).collect { "($it, $it)" }.join(',')}")

        when:
        def stopped = copy.run(new RunOptions().batchSize(10).workers(1).stopWhen(begun('t')))
        long before = rig.target.value('SELECT count(*) FROM t')

        then:
        stopped.rows().tables()*.state() == [TableResult.State.STOPPED]
        before in 1L..89L
        made('t').indexes().size() == 1

        and:
        counts() == [t: [inserted: 90 - before, unchanged: before]]
        made('t').indexes().size() == 2

        where:
        [from, to] << Rig.ring
    }

    @Requires({ POSTGRES.available })
    def "a large table's primary key is built after its rows, or before a stopped copy carries on"() {
        given:
        rig.on(SQLITE, POSTGRES).inLegacy('''CREATE TABLE t (id INTEGER PRIMARY KEY, boss INTEGER REFERENCES t);
            WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 12000) INSERT INTO t SELECT i, 1 FROM n''')

        when:
        copy.run(new RunOptions().batchSize(1000).workers(1).stopWhen(begun('t')))
        long before = rig.target.value('SELECT count(*) FROM t')

        then:
        made('t').primaryKey() == []
        copy.verify()*.missing() == [12_000 - before]

        and:
        counts() == [t: [inserted: 12_000 - before, unchanged: before]]
        made('t').indexes()*.name() == ['t_pkey']

        when:
        rig.inTarget('DROP TABLE t')

        then:
        copy.run().succeeded()
        made('t').primaryKey()*.name() == ['id']
        made('t').foreignKeys()*.parent() == ['t']
    }

    def 'a table that it did not create is never written to, on #engine'() {
        given:
        rig.on(SQLITE, engine).inLegacy('CREATE TABLE a (id INT); CREATE TABLE b (id INT PRIMARY KEY); INSERT INTO b VALUES (1)')
        rig.inTarget('CREATE TABLE b (id INT PRIMARY KEY)')

        when:
        copy.run()

        then:
        def refusal = thrown(Mistake)
        refusal.message.contains('already has b,')
        rig.decant.tables('target') == ['b']

        when: 'one that it did create is dropped, and copied afresh'
        rig.inTarget('DROP TABLE b')
        counts()
        rig.inTarget('DROP TABLE b')

        then:
        counts().b == [inserted: 1]

        when: 'it is replaced by a table of the same name'
        rig.inTarget('DROP TABLE b; CREATE TABLE b (id INT PRIMARY KEY)')
        copy.run()

        then:
        def again = thrown(Mistake)
        again.message.contains('already has b,')
        rig.rows('SELECT * FROM b') == []

        where:
        engine << Engine.allAvailable()
    }

    @Requires({ POSTGRES.available })
    def 'the copy of one database is not overwritten from another'() {
        given:
        rig.on(POSTGRES, SQLITE).inLegacy("CREATE TABLE t (id INT PRIMARY KEY, s TEXT); INSERT INTO t VALUES (1, 'first')")
        counts()
        def other = new Rig(legacy: POSTGRES.create(), target: rig.target)
        other.inLegacy("CREATE TABLE t (id INT PRIMARY KEY, s TEXT); INSERT INTO t VALUES (1, 'second')")

        when:
        other.decant.copy('legacy', 'target').run()

        then:
        def refusal = thrown(Mistake)
        refusal.message.contains('--force')
        rig.rows('SELECT s FROM t') == ['first']

        and:
        counts(other.decant.copy('legacy', 'target').force(true)) == [t: [updated: 1]]
        counts(other.decant.copy('legacy', 'target')) == [t: [unchanged: 1]]

        cleanup:
        other.close()
    }

    def 'tables can be copied in parts, and a foreign key waits for its parent'() {
        given:
        rig.on(SQLITE, SQLITE).inLegacy(SHOP)

        expect:
        copy.except(['Shops']).run().omitted() == ['items: foreign key items_fk0, as shops is not copied']
        copy.only(['shops']).run().created() == ['shops']
        copy.only(['items']).run().omitted() == []
        made('items').foreignKeys()*.parent() == ['shops']
        rig.rows('PRAGMA integrity_check') == ['ok']

        when:
        copy.only(['itmes']).run()

        then:
        def refusal = thrown(Mistake)
        refusal.message.contains("Did you mean 'items'?")
    }

    def 'rows without a parent are copied, and their key is reported until they are mended, on #engine'() {
        given:
        rig.on(SQLITE, engine).inLegacy('''PRAGMA foreign_keys = off; CREATE TABLE p (id INTEGER PRIMARY KEY);
            CREATE TABLE c (id INTEGER PRIMARY KEY, p INTEGER REFERENCES p); CREATE TABLE unused (p REFERENCES p);
            INSERT INTO c VALUES (1, 99)''')

        expect:
        copy.run().failed() == ['foreign key c_fk0 of c: some rows have no parent, so it guards only new writes']
        differences == []

        when:
        rig.inTarget('INSERT INTO c VALUES (2, 98)')

        then:
        thrown(SQLException)

        when:
        rig.inLegacy('INSERT INTO p VALUES (99)')

        then:
        copy.run().succeeded()

        where:
        engine << Engine.allAvailable()
    }

    def 'what is not carried is listed, from #from'() {
        given:
        rig.on(from, SQLITE).inLegacy("CREATE TABLE t (id INT PRIMARY KEY, n INT, r INT DEFAULT (abs(-1)), " +
            'g INT GENERATED ALWAYS AS (n * 2) STORED, CONSTRAINT positive CHECK (n > 0)); ' +
            "INSERT INTO t (id, n) VALUES (1, 2); CREATE VIEW v AS SELECT id FROM t; $more")
        rig.onlyReads = false

        expect:
        copy.run().omitted() as Set == ['view v', 't: trigger tr', 't: default of r', 't: formula of g'] + others as Set
        rig.rows('SELECT * FROM t') == ['1|2|1|4']

        where:
        [from, more, others] << [
            [SQLITE, 'CREATE TRIGGER tr AFTER INSERT ON t BEGIN SELECT 1; END; CREATE INDEX i ON t (n) WHERE n > 1',
                ['t: checks', 't: index i']],
            [POSTGRES, '''CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END'; CREATE SEQUENCE s;
                CREATE TRIGGER tr AFTER INSERT ON t EXECUTE FUNCTION f()''', ['routine f', 'sequence s', 't: check positive']],
            [MYSQL, 'CREATE TRIGGER tr BEFORE INSERT ON t FOR EACH ROW SET NEW.n = 1; CREATE PROCEDURE f() SELECT 1',
                ['routine f', 't: check positive']],
        ].findAll { it[0].available }
    }

    def 'mixed-case, reserved and odd names resolve alike everywhere, from #from to #to'() {
        given:
        rig.on(from, to).inLegacy('''
            CREATE TABLE "OrderLine" ("lineNo" INT PRIMARY KEY, "user" INT, "It's; 100% ?" INT);
            CREATE INDEX "Group" ON "OrderLine" ("user");
            CREATE TABLE "Order" ("Select" INT, FOREIGN KEY ("Select") REFERENCES "OrderLine" ("lineNo"));
            INSERT INTO "OrderLine" VALUES (1, 2, 3); INSERT INTO "Order" VALUES (1)'''
            .replace('"', from == MYSQL ? '`' : '"'))

        expect:
        copy.run().succeeded()
        made('order_line').columns()*.name() == ['line_no', 'user', "it's;_100%_?"]
        made('order').foreignKeys()*.parentColumns() == [['line_no']]
        rig.rows('SELECT * FROM order_line') == ['1|2|3']
        differences == []

        where:
        [from, to] << Rig.ring
    }

    @Requires({ MYSQL.available && POSTGRES.available })
    def 'names that the target would cut or confuse are refused before anything is written'() {
        given:
        rig.on(MYSQL, POSTGRES).inLegacy("CREATE TABLE fine (id INT); CREATE TABLE t ($first INT, $second INT)")
        rig.inLegacy('INSERT INTO t VALUES (10, 20)')

        when:
        copy.run()

        then:
        def refusal = thrown(Mistake)
        [first, second, why].every { refusal.message.contains(it) }
        rig.decant.tables('target') == []

        where:
        first          | second         | why
        'c' * 63 + '1' | 'c' * 63 + '2' | 'too long'
        'é' * 32 + '1' | 'é' * 32 + '2' | 'too long'
        'unitCost'     | 'unit_cost'    | 'would both be called'
    }

    def 'text keys that the two databases sort differently verify, from #from to #to'() {
        given:
        rig.on(from, to).inLegacy("CREATE TABLE t (k VARCHAR(9) PRIMARY KEY); INSERT INTO t VALUES ('a-z'), ('ab'), ('B'), ('a_c')")
        copy.run(new RunOptions().batchSize(1))

        expect:
        differences == []

        when:
        rig.inTarget("DELETE FROM t WHERE k = 'ab'")

        then:
        differences == ['MISSING t[k=ab]']

        where:
        [from, to] << Rig.ring + Rig.ring*.reverse()
    }

    @Requires({ POSTGRES.available })
    def 'tables of other schemas go into the current one'() {
        given:
        rig.on(POSTGRES, POSTGRES).inLegacy('''CREATE SCHEMA sales; CREATE TYPE sales.mood AS ENUM ('up', 'down');
            CREATE TABLE sales.orders (id serial PRIMARY KEY, mood sales.mood DEFAULT 'up');
            CREATE TABLE orders (id int REFERENCES sales.orders);
            INSERT INTO sales.orders DEFAULT VALUES; INSERT INTO orders VALUES (1)''')

        expect:
        copy.run().succeeded()
        rig.decant.tables('target') == ['orders', 'sales_orders']
        made('orders').foreignKeys()*.parent() == ['sales_orders']
        rig.rows('INSERT INTO sales_orders DEFAULT VALUES RETURNING id, mood') == ['2|up']
    }

    /** Says to stop once the table has rows. */
    private Closure<Boolean> begun(String table) {
        return { rig.target.value("SELECT count(*) FROM $table") > 0 }
    }
}
