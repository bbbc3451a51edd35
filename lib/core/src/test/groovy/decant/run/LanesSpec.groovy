package decant.run

import static decant.mapping.Words.column
import static decant.mapping.Words.idOf
import static decant.mapping.Words.target

import decant.Rig
import decant.testing.Engine
import decant.value.DecantException
import java.util.concurrent.CompletableFuture
import java.util.concurrent.CopyOnWriteArrayList
import spock.lang.AutoCleanup
import spock.lang.Requires
import spock.lang.Specification
import spock.lang.Timeout

/** A fleet of threads, which does on purpose what Spark does by accident. */
@Requires({ Engine.POSTGRES.available && Engine.MYSQL.available })
class LanesSpec extends Specification {
    @AutoCleanup
    Rig rig = new Rig()

    List<Lane> started = new CopyOnWriteArrayList<>()
    List<String> notices = new CopyOnWriteArrayList<>()

    def 'each lane run twice at once, one after the other, gives what one process would, on #engine'() {
        given:
        shop(engine)
        def options = fleet { lanes ->
            lanes.each { lane -> (1..2).collect { CompletableFuture.runAsync { rig.decant.load(lane) } }*.join() }
        }

        expect: 'the lower key has won each clash'
        rig.run(options) == [users: [inserted: 990, rejected: 10], orders: [inserted: 990, rejected: 10]]
        started*.migration().countBy { it } == [users: 3, orders: 3]
        rig.rejects.findAll { it.migration() == 'users' }*.key() == (901..910).collect { "users[id=$it]" }
        rig.rows('SELECT count(*) FROM orders o JOIN users u ON u.id = user_id AND u.legacy_id = o.legacy_id') == ['990']
        rig.differences() == []

        when:
        rig.inLegacy("UPDATE users SET email = 'new' WHERE id = 901; DELETE FROM orders WHERE id = 5")
        def again = rig.attempt(options).tables()

        then:
        again.collect { Rig.shown(it.counts()) } == [[inserted: 1, unchanged: 990, rejected: 9], [inserted: 1, unchanged: 989, rejected: 9]]
        again*.rejectReasons()*.values()*.sum() == [9, 9]
        again[1].counts().notes() == ['kept: rows that have left the source or its filter': 1]

        where:
        engine << [Engine.POSTGRES, Engine.MYSQL]
    }

    def 'the tasks of a run that has failed write nothing, and the next run settles what it left'() {
        given:
        shop(Engine.POSTGRES)

        when:
        def failed = rig.attempt(fleet { lanes ->
            rig.decant.load(lanes[0])
            throw new DecantException('no executor is left')
        }).tables()[0]
        started.each(rig.decant::load)

        then:
        failed.problem().message == 'no executor is left'
        rig.rows('SELECT count(*) FROM users') == [failed.counts().inserted() as String]
        rig.rows('SELECT count(*) FROM users WHERE legacy_id = 901') == ['1']

        and:
        rig.run().users == [inserted: 990 - failed.counts().inserted(), unchanged: failed.counts().inserted(), rejected: 10]
        rig.rejects.findAll { it.migration() == 'users' }*.key() == (901..910).collect { "users[id=$it]" }
    }

    def 'in a later pass the lower key wins among the new rows, and a row that was there stays'() {
        given:
        shop(Engine.POSTGRES)
        rig.run(new RunOptions().only('users').keys([901]))

        expect:
        rig.run(fleet { it.each(rig.decant::load) }.only('users')).users == [inserted: 989, unchanged: 1, rejected: 10]
        rig.run(new RunOptions().only('users')).users == [unchanged: 990, rejected: 10]
        rig.rejects*.key() == ([106] + (902..910)).collect { "users[id=$it]" }
    }

    @Timeout(60)
    def 'a script that only copies is streamed through ranges that are guessed, some of them empty'() {
        given:
        shop(Engine.POSTGRES).inLegacy('DELETE FROM orders WHERE id BETWEEN 400 AND 650').migrations.clear()
        rig.inTarget('CREATE TABLE copies (id <id>)').migration('orders') { into(target.table('copies')) { it.keep('id') } }

        expect:
        rig.run(fleet(new RunOptions()) { it.each(rig.decant::load) }) == [orders: [inserted: 749]]
        started.size() == 3
        rig.run() == [orders: [unchanged: 749]]
    }

    def 'a task whose run was killed stops once another run has begun'() {
        given:
        shop(Engine.POSTGRES)

        when:
        rig.attempt(fleet { lanes ->
            rig.inTarget('UPDATE decant.accounts SET epoch = epoch + 1')
            rig.decant.load(lanes[0])
        }).tables()[0].with { throw it.problem() }

        then:
        def problem = thrown(DecantException)
        problem.message.contains('a newer run has taken over')
        rig.rows('SELECT count(*) FROM users') == ['0']
    }

    def 'a table whose clashes cannot be settled afterwards stays in the run'() {
        given:
        shop(Engine.POSTGRES).inTarget('CREATE UNIQUE INDEX ON users (lower(email))')

        expect:
        rig.run(fleet { it.each(rig.decant::load) }).users == [inserted: 990, rejected: 10]
        started*.migration().unique() == ['orders']
        notices == ['users runs in this process alone, as it writes to a unique index on an expression or a condition']
    }

    /** Users 901 to 910, who fall to the first lane, have the emails of users in the second lane and in their own. */
    private Rig shop(Engine engine) {
        def twins = (901..910).collectEntries { [it, it <= 905 ? it - 795 : it - 900] }
        rig.on(Engine.SQLITE, engine)
            .inLegacy("""CREATE TABLE users (id <id>, email TEXT); CREATE TABLE orders (id <id>);
                INSERT INTO users VALUES ${(1..1000).collect { "($it, 'u${twins[it] ?: it}')" }.join(', ')};
                INSERT INTO orders SELECT id FROM users""")
            .inTarget('''CREATE TABLE users (id <id>, legacy_id INT, email VARCHAR(20) UNIQUE);
                CREATE TABLE orders (id <id>, legacy_id INT, user_id BIGINT NOT NULL, FOREIGN KEY (user_id) REFERENCES users (id))''')
            .migration('users') { into(target.table('users')) { it.keep('email').set('legacy_id', column('id')) } }
            .migration('orders') { into(target.table('orders')) { it.set('legacy_id', column('id')).set('user_id', idOf('users', 'id')) } }
    }

    private RunOptions fleet(RunOptions options = new RunOptions().batchSize(30), Closure work) {
        def start = { List<Lane> lanes ->
            started.addAll(lanes)
            CompletableFuture.runAsync { work(lanes) }
        }
        def told = notices
        options.fleet([width: { 3 }, start: start] as Fleet).listener(new Listener() {
            @Override
            void noticed(String message) {
                told << message
            }
        })
    }
}
