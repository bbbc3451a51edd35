package decant.store

import static decant.mapping.Words.legacy
import static decant.mapping.Words.migration
import static decant.mapping.Words.target
import static decant.testing.Engine.MYSQL
import static decant.testing.Engine.POSTGRES
import static decant.testing.Engine.SQLITE

import decant.Decant
import decant.RigSpec
import decant.run.RunOptions
import decant.run.TableResult
import java.util.concurrent.atomic.AtomicBoolean
import spock.lang.Requires

@Requires({ MYSQL.available && POSTGRES.available })
class MysqlValuesSpec extends RigSpec {
    def 'a batch that is large enough for LOAD DATA keeps every character, and loses no row: #extra'() {
        given:
        List<String> texts = ['', '\\N', 'NULL', 'a\tb\nc\rd', 'back\\', '"q"\'', 'nul\u0000', 'é🌱']
        rig.on(SQLITE, MYSQL).inLegacy('''CREATE TABLE t (id INT PRIMARY KEY, n INT);
            WITH RECURSIVE s (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM s WHERE i < 299) INSERT INTO t SELECT i, i FROM s''')
        rig.inTarget("CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, v VARCHAR(20), n INT, at TIMESTAMP(6) NULL $extra)")
        rig.migration('t') {
            into(target.table('t')) {
                it.keep('id').set('n') { it.integer('n') % 299 }.set('at') { '2020-01-01 00:00:00.000001Z' }
                it.set('v') { texts[it.integer('n') % 9 as int] }
            }
        }
        def loads = { rig.target.rows("SHOW GLOBAL STATUS LIKE 'Com_load'")[0][1] as long }
        long before = loads()

        expect:
        rig.run().t == counts
        loads() > before
        rig.target.rows('SELECT v FROM t WHERE id < 9 ORDER BY id')*.first() == texts + [null]
        rig.differences() == []

        where:
        extra                || counts
        ''                   || [inserted: 300]
        ', UNIQUE (n)'       || [inserted: 299, rejected: 1]
        ', CHECK (n <> 100)' || [inserted: 299, rejected: 1]
    }

    def 'from MySQL, #behaviour'() {
        given:
        one(from, values, to)
        rig.legacyOptions = zone ? "?zone=$zone" : ''

        when:
        rig.keeping('t', 'id', 'v').run()

        then:
        rig.rows("SELECT ${to == 'timestamptz' ? "(v AT TIME ZONE 'UTC')" : 'v'}::text FROM t ORDER BY id") == loaded
        rig.rejects*.value() == rejected
        rig.rejects*.column().every { it == 't.v' }
        rig.differences() == []

        where:
        behaviour                                  | from                    | values                                          | to                 | zone               || loaded                         | rejected
        'small integers stay integers'             | 'TINYINT(1)'            | ['0', '1', '7', '-2']                           | 'int'              | null               || ['0', '1', '7', '-2']          | []
        'only 0 and 1 are booleans'                | 'TINYINT(1)'            | ['0', '1', '7', '-2']                           | 'boolean'          | null               || ['false', 'true']              | ['7', '-2']
        'a zone-less time is not shifted'          | 'DATETIME'              | ["'2020-01-15 09:00:00'"]                       | 'timestamp'        | 'Asia/Tokyo'       || ['2020-01-15 09:00:00']        | []
        'a declared zone makes an instant'         | 'DATETIME'              | ["'2020-01-15 09:00:00'"]                       | 'timestamptz'      | 'America/New_York' || ['2020-01-15 14:00:00']        | []
        'a time in a daylight-saving gap rejects'  | 'DATETIME'              | ["'2020-03-08 02:30:00'"]                       | 'timestamptz'      | 'America/New_York' || []                             | ['2020-03-08 02:30:00']
        'a zero date rejects its row alone'        | 'DATE'                  | ["'2019-05-01'", "'0000-00-00'"]                | 'date'             | null               || ['2019-05-01']                 | ['0000-00-00']
        'a zero month or day never rolls over'     | 'DATE'                  | ["'1987-00-00'", "'1987-04-00'", "'1987-04-09'"] | 'date'            | null               || ['1987-04-09']                 | ['1987-00-00', '1987-04-00']
        'a zero timestamp rejects'                 | 'TIMESTAMP(3) NULL'     | ["'0000-00-00'", 'NULL']                        | 'timestamptz'      | null               || ['null']                       | ['0000-00-00 00:00:00']
        'fractions are not rounded'                | 'DATETIME(3)'           | ["'2020-01-01 00:00:00.500'"]                   | 'timestamp(0)'     | null               || []                             | ['2020-01-01 00:00:00.5']
        'four-byte characters survive'             | 'TEXT CHARSET utf8mb4'  | ["X'61F09F8CB162'"]                             | 'varchar(3)'       | null               || ['a🌱b']                       | []
        'text is never cut at a NUL'               | 'TEXT'                  | ["X'6162006364'"]                               | 'text'             | null               || []                             | ['ab\\0cd']
        'text is never cut at a length'            | 'TEXT'                  | ["'abc  '"]                                     | 'varchar(3)'       | null               || []                             | ['abc  ']
        'the blank enum value rejects'             | "ENUM('new', 'paid')"   | ["'new'", "'bogus'", "'paid'"]                  | 'state'            | null               || ['new', 'paid']                | ['']
        'one bit is a boolean'                     | 'BIT(1)'                | ["b'0'", "b'1'", 'NULL']                        | 'boolean'          | null               || ['false', 'true', 'null']      | []
        'a float is not rounded to a whole number' | 'DOUBLE'                | ['2.625']                                       | 'numeric(20, 0)'   | null               || []                             | ['2.625']
        'a float keeps its fraction'               | 'DOUBLE'                | ['2.625']                                       | 'double precision' | null               || ['2.625']                      | []
        'a FLOAT keeps more than six digits'       | 'FLOAT'                 | ['1234567.0', '0.1']                            | 'numeric'          | null               || ['1234567.0', '0.1']           | []
        'NULL is not zero'                         | 'INT'                   | ['NULL', '0']                                   | 'int'              | null               || ['null', '0']                  | []
        'the largest unsigned number is whole'     | 'BIGINT UNSIGNED'       | ['18446744073709551615']                        | 'numeric'          | null               || ['18446744073709551615']       | []
        'a span of time is no time of day'         | 'TIME'                  | ["'-838:59:59'", "'01:02:03'"]                  | 'time'             | null               || ['01:02:03']                   | ['-838:59:59']
        'a span of time is an interval'            | 'TIME'                  | ["'-838:59:59'"]                                | 'interval'         | null               || ['-838:59:59']                 | []
    }

    def 'a zone-less time needs a zone before anything is written'() {
        when:
        TableResult result = one('DATETIME', ["'2020-01-15 09:00:00'"], 'timestamptz').keeping('t', 'id', 'v').attempt().table('t')

        then:
        result.problem().message.contains('?zone=UTC')
        rig.rows("SELECT nspname FROM pg_namespace WHERE nspname = 'decant'") == []
    }

    def 'a repair mends what cannot be converted, and is counted: #from'() {
        given:
        one(from, [value], to).migration('t') { into(target.table('t')) { it.keep('id', 'v').repair('mended', 'v', mend) } }

        expect:
        rig.attempt().table('t').counts().notes() == ['repaired: mended': 1L]
        rig.rows('SELECT v::text FROM t') == [mended]

        where:
        from   | value           | to     | mend                       || mended
        'TEXT' | "X'6162006364'" | 'text' | { it.replace('\0', '') }   || 'abcd'
        'DATE' | "'0000-00-00'"  | 'date' | { null }                   || 'null'
    }

    def 'UTF-8 in a latin1 column is pointed out, and decoded only when the script says so'() {
        given:
        one('VARCHAR(9) CHARACTER SET latin1', ["X'6E61C3AF7665'"], 'text').keeping('t', 'id', 'v')

        expect:
        rig.attempt().table('t').counts().notes().keySet().first().contains('looks like UTF-8')
        rig.rows('SELECT v FROM t') == ['naÃ¯ve']

        when:
        rig.migration('t') { into(target.table('t')) { it.keep('id').set('v') { it.text('v', 'UTF-8') } } }.run()

        then:
        rig.rows('SELECT v FROM t') == ['naïve']
    }

    def 'columns are matched by name, whatever their case, order or meaning in SQL'() {
        given:
        rig.on(MYSQL, POSTGRES)
            .inLegacy("CREATE TABLE OrderLine (lineNo INT PRIMARY KEY, user INT, city TEXT, `st``reet` TEXT);"
                + "INSERT INTO OrderLine VALUES (1, 2, 'Oslo', 'Main')")
            .inTarget('CREATE TABLE "Order_Line" ("st`reet" text, city text, "user" int, "LINE_NO" int PRIMARY KEY)')

        expect:
        rig.keeping('orderline', 'line_no', 'user', 'city', 'st`reet').run() == [orderline: [inserted: 1]]
        rig.rows('SELECT * FROM "Order_Line"') == ['Main|Oslo|2|1']
    }

    def 'a long read is not dropped while a script pauses'() {
        given:
        AtomicBoolean paused = new AtomicBoolean()
        rig.on(MYSQL, POSTGRES).inTarget('CREATE TABLE t (id int PRIMARY KEY)')
        rig.legacyOptions = '?sessionVariables=net_write_timeout%3D1'
        rig.inLegacy("CREATE TABLE n (i INT); INSERT INTO n VALUES ${(0..<200).collect { "($it)" }.join(', ')}")
        String rows = "SELECT a.i * 200 + b.i AS id, REPEAT('x', 1000) AS s FROM n a, n b WHERE a.i < 150"
        rig.declare(migration('t').from(legacy.sql(rows), 'id')
            .skip('pause') { paused.getAndSet(true) ? false : Thread.sleep(2500) as boolean }
            .into(target.table('t')) { it.keep('id') }.build())

        expect:
        rig.run(new RunOptions().workers(1)) == [t: [inserted: 30_000]]
    }

    def 'into MySQL, #behaviour'() {
        given:
        rig.on(POSTGRES, MYSQL).inLegacy("CREATE TABLE t (id int PRIMARY KEY, v text); INSERT INTO t VALUES (0, '$first'), (2, '$second')")
        rig.inTarget("CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, v $type)").legacyOptions = '?zone=UTC'

        expect: 'id 0 stays 0'
        rig.keeping('t', 'id', 'v').run() == [t: [inserted: 1, rejected: 1]]
        rig.decant.query(target.table('t'), 2).collect { [it.get('id'), it.text('v') - '+00:00'] } == [[0, first]]
        rig.differences() == []

        where:
        behaviour                             | type                                           | first                 | second
        'a collation swallows no row'         | 'VARCHAR(9) COLLATE utf8mb4_general_ci UNIQUE' | 'Kit'                 | 'kit'
        'no character becomes a question mark' | 'VARCHAR(9) CHARSET latin1'                   | 'é'                   | '李'
        'trailing spaces are not cut'         | 'TINYTEXT'                                     | 'a'                   | 'a' * 255 + ' '
        'a number is not clamped'             | 'TINYINT UNSIGNED'                             | '255'                 | '256'
        'a decimal is not rounded'            | 'DECIMAL(4, 1)'                                | '1.5'                 | '1.55'
        'a float with a scale is not rounded' | 'DOUBLE(4, 1)'                                 | '1.5'                 | '1.55'
        'a short year is not guessed'         | 'YEAR'                                         | '2006'                | '6'
        'a set holds only its members'        | "SET('a', 'b')"                                | 'a,b'                 | 'a,c'
        'a timestamp stays in its range'      | 'TIMESTAMP NULL'                               | '2020-01-01 00:00:00' | '1960-01-01 00:00:00Z'
    }

    def 'JSON keeps its numbers, or its row is rejected'() {
        given:
        rig.on(POSTGRES, MYSQL).inTarget('CREATE TABLE t (id INT PRIMARY KEY, v JSON)')
        rig.inLegacy("""CREATE TABLE t (id int PRIMARY KEY, v json);
            INSERT INTO t VALUES (1, '{"a": [1.50, 1.0, 18446744073709551615, 1e100]}'), (2, '[0.12345678901234567890123]')""")

        expect:
        rig.keeping('t', 'id', 'v').run().t == (rig.target.mariadb ? [inserted: 2] : [inserted: 1, rejected: 1])
        rig.differences() == []
    }

    def 'a user with a password can log in'() {
        given:
        rig.on(MYSQL, SQLITE)
        String name = rig.legacy.name
        rig.inLegacy("CREATE TABLE t (id INT); CREATE USER $name@'127.0.0.1' IDENTIFIED BY 'p@ss'; GRANT SELECT ON t TO $name@'127.0.0.1'")

        expect:
        Decant.builder().database('legacy', rig.legacy.url.replace('root@', "$name:p%40ss@")).open()
            .withCloseable { it.tables('legacy') } == ['t']
    }

    def 'a user who may only read sees the foreign keys, with their actions'() {
        given:
        rig.on(MYSQL, SQLITE).inLegacy('''CREATE TABLE p (a INT PRIMARY KEY, b INT, UNIQUE (a, b)); CREATE TABLE c (a INT, b INT, d INT,
                CONSTRAINT `k ``1` FOREIGN KEY (a, b) REFERENCES p (a, b) ON DELETE CASCADE ON UPDATE SET NULL,
                CONSTRAINT k2 FOREIGN KEY (b) REFERENCES p (a) ON UPDATE CASCADE ON DELETE RESTRICT,
                CONSTRAINT k3 FOREIGN KEY (d) REFERENCES p (a) ON DELETE SET NULL ON UPDATE NO ACTION)''')

        when:
        def keys = rig.decant.describe(legacy.table('c')).foreignKeys()

        then:
        keys.collect { [it.name(), it.columns(), it.onDelete(), it.onUpdate()] } == [
            ['k `1', ['a', 'b'], 'CASCADE', 'SET NULL'], ['k2', ['b'], 'RESTRICT', 'CASCADE'], ['k3', ['d'], 'SET NULL', 'NO ACTION']]
    }

    def 'a trigger that changes a row is no conflict for a user with #rights'() {
        given:
        rig.on(SQLITE, MYSQL).inLegacy("CREATE TABLE t (id INT PRIMARY KEY, s TEXT); INSERT INTO t VALUES (1, 'a')")
        String name = rig.target.name
        rig.keeping('t', 'id', 's').inTarget("""CREATE TABLE t (id INT PRIMARY KEY, s TEXT); CREATE TABLE plain (id INT);
            CREATE TRIGGER loud BEFORE INSERT ON t FOR EACH ROW SET NEW.s = UPPER(NEW.s);
            CREATE USER $name@'127.0.0.1'; GRANT $rights ON `${name.replace('_', underscore)}`.* TO $name@'127.0.0.1'""")
        def limited = Decant.builder().database('legacy', rig.legacy.url).migrations(rig.migrations.values())
            .database('target', rig.target.url.replace('root@', "$name@")).open()

        when:
        limited.run(new RunOptions())
        rig.inLegacy("UPDATE t SET s = 'b'")

        then:
        limited.run(new RunOptions()).table('t').counts().updated() == 1
        limited.describe(target.table('plain')).is(Table.Trait.TRIGGERS) == assumed

        cleanup:
        limited.close()

        where:
        rights                                            | underscore || assumed
        'SELECT, INSERT, UPDATE, DELETE, CREATE'          | '_'        || true
        'SELECT, INSERT, UPDATE, DELETE, CREATE, TRIGGER' | '\\_'      || false
        'ALL'                                             | '%'        || false
    }

    def 'a table without transactions is refused as a target'() {
        given:
        rig.on(MYSQL, MYSQL).inLegacy('CREATE TABLE t (id INT PRIMARY KEY)').inTarget('CREATE TABLE t (id INT PRIMARY KEY) ENGINE = MyISAM')

        expect:
        rig.keeping('t', 'id').attempt().table('t').problem().message.contains('Convert it to InnoDB')
    }

    def 'an enum key, which sorts otherwise than it compares, loses no row'() {
        given:
        rig.on(MYSQL, POSTGRES).inTarget('CREATE TABLE t (k text PRIMARY KEY)')
        rig.inLegacy("CREATE TABLE t (k ENUM('z', 'a', 'm') PRIMARY KEY); INSERT INTO t VALUES ('a'), ('m'), ('z')")

        expect:
        rig.keeping('t', 'k').run(new RunOptions().batchSize(1)) == [t: [inserted: 3]]
    }

    private one(String from, List<String> values, String to) {
        rig.on(MYSQL, POSTGRES).inTarget("CREATE TYPE state AS ENUM ('new', 'paid'); CREATE TABLE t (id int PRIMARY KEY, v $to)")
        rig.inLegacy("SET sql_mode = ''; CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, v $from); INSERT INTO t (v) VALUES " +
            values.collect { "($it)" }.join(', '))
    }
}
