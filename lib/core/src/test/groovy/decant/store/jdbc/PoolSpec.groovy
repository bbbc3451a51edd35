package decant.store.jdbc

import decant.store.DatabaseUrl
import java.sql.Connection
import java.sql.DriverManager
import java.util.concurrent.CompletableFuture
import java.util.concurrent.CopyOnWriteArrayList
import java.util.concurrent.CountDownLatch
import spock.lang.Specification
import spock.lang.Timeout
import spock.util.concurrent.PollingConditions

@Timeout(60)
class PoolSpec extends Specification {
    def 'closing leaves no connection open, not even one that was still being opened'() {
        given: 'a second connection that is slow to come'
        List<Connection> opened = new CopyOnWriteArrayList<>()
        def arrive = new CountDownLatch(1)
        def pool = new Pool('legacy', DatabaseUrl.parse('sqlite:any.db'), null, 2, {
            def connection = DriverManager.getConnection('jdbc:sqlite::memory:')
            opened << connection
            if (opened.size() > 1) {
                arrive.await()
            }
            connection
        })

        and: 'a borrower who is served by the first instead'
        def first = pool.borrow()
        def second = CompletableFuture.supplyAsync(pool.&borrow, { Thread.startDaemon(it.&run) })
        new PollingConditions(timeout: 30).eventually { assert opened.size() == 2 }
        first.close()
        second.join().close()

        when:
        def closing = Thread.startDaemon(pool.&close)
        closing.join(300)
        arrive.countDown()
        closing.join()

        then:
        opened*.closed == [true, true]
    }
}
