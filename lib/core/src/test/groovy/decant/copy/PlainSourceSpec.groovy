package decant.copy

import decant.RigSpec
import decant.run.read.Stores
import decant.store.Source
import decant.testing.Engine
import java.lang.reflect.Proxy

/** A source that is no more than a {@link Source}: it takes no SQL, and tells nothing beyond its tables. */
class PlainSourceSpec extends RigSpec {
    def 'it is copied, verified and scripted for #engine'() {
        given:
        rig.on(Engine.SQLITE, engine).inLegacy("""CREATE TABLE Things (Id INTEGER PRIMARY KEY, Price DECIMAL(5,2), At DATETIME, Loose);
            INSERT INTO Things VALUES (1, 1.25, '2020-01-01 10:00:00', 7), (2, NULL, NULL, 8)""")
        Stores real = rig.decant.@databases
        Source plain = Proxy.newProxyInstance(Source.classLoader, [Source] as Class[]) { self, method, arguments ->
            assert method.name != 'range' || arguments[0].where() == []
            method.invoke(real.source('legacy'), arguments)
        }
        def find = { it == 'legacy' ? plain : real.source(it) }
        def copy = new Copy([store: find, source: find, target: real.&target] as Stores, 'legacy', 'target')

        expect:
        copy.run().succeeded()
        copy.verify()*.clean() == [true]
        rig.rows('SELECT id, price, loose FROM things ORDER BY id') == ['1|1.25|7', '2|null|8']
        copy.scaffold().scripts().things.contains("keep 'id', 'price', 'at', 'loose'")

        where:
        engine << Engine.allAvailable()
    }
}
