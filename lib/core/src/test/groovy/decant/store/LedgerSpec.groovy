package decant.store

import decant.Decant
import decant.testing.Engine
import decant.value.Key
import spock.lang.Specification

class LedgerSpec extends Specification {
    def 'entries behave as a sorted map on #engine, packed or not'() {
        given:
        def database = engine.create()
        def decant = Decant.builder().database('target', database.url).open()
        def transaction = decant.@databases.target('target').begin(true)
        transaction.ledger().create(false)
        def (shelf, other) = [1, 2].collect { transaction.ledger().entries(it) }
        other.add((0L..300L).collectEntries { [Key.of(it), [1] as byte[]] })
        def random = new Random(7)
        TreeMap<Key, byte[]> model = [:]

        expect:
        60.times {
            List<Key> keys = someKeys(random)
            shelf.remove(keys.findAll { model.remove(it) != null })
            if (random.nextInt(4) > 0) {
                Map<Key, byte[]> values = keys.collectEntries { [it, new byte[1 + random.nextInt(200)].tap(random::nextBytes)] }
                shelf.add(values)
                model.putAll(values)
            }
            List<Key> asked = someKeys(random)
            Key edge = asked.first()
            int size = 1 + random.nextInt(300)
            assert shown(shelf.get(asked, random.nextBoolean()).subMap(asked)) == shown(model.subMap(asked))
            assert shown(shelf.page(edge, size)) == shown(model.tailMap(edge, false)).take(size)
            assert shown(shelf.pageBefore(edge, size)) == shown(model.headMap(edge, false)).takeRight(size)
            assert shelf.count() == model.size()
        }
        shown(shelf.page(null, 100_000)) == shown(model)
        shelf.packs().count() > 0
        shelf.voids().count() > 0

        when:
        shelf.clear()

        then:
        [shelf.count(), shelf.page(null, 1).size(), other.count()] == [0, 0, 301]

        cleanup:
        transaction?.close()
        decant?.close()
        database?.close()

        where:
        engine << Engine.allAvailable()
    }

    def 'of two batches with runs of keys for one pack, the later is tried again on #engine'() {
        given:
        def database = engine.create()
        def decant = Decant.builder().database('target', database.url).open()
        Target target = decant.@databases.target('target')
        def add = { Transaction transaction, List<Long> keys ->
            transaction.ledger().entries(1).add(keys.collectEntries { [Key.of(it), [1] as byte[]] })
        }
        def alone = { Closure work -> target.begin(true).withCloseable { it.tap(work).commit() } }
        alone { it.ledger().create(false) }
        List<Long> later = [2L, *(140L..147L), 901L]

        when: 'the first commits after the later has looked'
        def first = target.begin(true).tap { add(it, [1L, *(130L..137L), 900L]) }
        Thread.start {
            sleep(700)
            first.withCloseable { it.commit() }
        }
        alone { add(it, later) }

        then:
        thrown(Contention)

        when:
        alone { add(it, later) }

        then:
        target.look().withCloseable { it.ledger().entries(1).count() } == 20

        cleanup:
        decant?.close()
        database?.close()

        where:
        engine << Engine.allAvailable() - Engine.SQLITE
    }

    /** Runs of numbers on both sides of zero and of a change in length, with longer keys among them. */
    private static List<Key> someKeys(Random random) {
        long start = random.nextInt(1500) - 700
        long step = [1, 1, 3, 40][random.nextInt(4)]
        (0..random.nextInt(400)).collect { random.nextInt(30) ? Key.of(start + it * step) : Key.of(start + it * step, 2L) }
    }

    private static List<String> shown(Map<Key, byte[]> values) {
        new TreeMap<>(values).collect { key, value -> "$key=${Arrays.hashCode(value)}".toString() }
    }
}
