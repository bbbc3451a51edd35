package decant.run.ledger

import decant.value.Key
import spock.lang.Specification

class KeyCacheSpec extends Specification {
    def 'it gives the latest id of a key or none, with seed #seed'() {
        given:
        def random = new Random(seed)
        def cache = new KeyCache()
        Map<List, Object> latest = [:]
        def put = { int account, long key, Object id ->
            cache.put(account, Key.of(key), id)
            latest[[account, key]] = id
        }

        when: 'dense runs, some at the ends of the range, are overwritten with ids of every kind'
        60.times {
            int account = random.nextInt(2)
            long key = [0, -300, Long.MAX_VALUE - 200, random.nextInt(3000)][random.nextInt(4)]
            long id = [1, Long.MIN_VALUE, Long.MAX_VALUE - 100, random.nextInt(100_000)][random.nextInt(4)]
            int step = 1 + random.nextInt(3)
            200.times { put(account, key + it * step, id + it) }
            20.times { put(account, key + random.nextInt(200), [null, 'text', random.nextLong(), id - 40_000][random.nextInt(4)]) }
        }
        def found = latest.collectEntries { place, id -> [place, cache.get(place[0], Key.of(place[1]))] }

        then:
        found.findAll { place, id -> id != null && id != latest[place] } == [:]
        found.count { it.value != null } > 0.95 * latest.count { it.value != null }

        where:
        seed << (1..3)
    }
}
