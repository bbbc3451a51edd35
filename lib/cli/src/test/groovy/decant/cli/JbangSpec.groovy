package decant.cli

import decant.samples.Driver
import decant.testing.Shared
import decant.value.Json
import java.nio.file.Files
import java.util.concurrent.TimeUnit
import spock.lang.Timeout
import spock.util.concurrent.PollingConditions

/** The three ways in, each through the real JBang. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class JbangSpec extends ShopSpecification {
    static final String DRIVER = Shared.checkout.resolve('scripts/migrate-all.java')

    def 'the driver fetches //DEPS, keeps stdout for the result, and starts warm without a compiler'() {
        given: 'a class archive, as the run that writes one loads every class that it might need'
        Driver.warmUp()
        shop.write('migrations/users.groovy', '//DEPS org.apache.commons:commons-text:1.15.0\nprintln "loading"\n' +
                Shop.USERS.replace("keep 'name'", 'set name: { org.apache.commons.text.WordUtils.capitalize(it.name) }'))

        when:
        def cold = jbang(DRIVER, '--json').waitFor()

        then:
        cold == 0
        Json.parse(read('out')).totals.inserted == 4
        shop.names == ['One', 'Zwölf']

        when:
        def warm = jbang("-R-Xlog:class+load:file=${root.resolve('classes')}", DRIVER).waitFor()
        def classes = read('classes')

        then:
        warm == 0
        classes.contains('decant.script.words.RowClosure')
        ['compile.Groovyc ', 'org.duckdb', 'groovy.parser.antlr4', 'com.cronutils.parser',
         'httpserver.HttpServer ', 'databind.ObjectMapper ']
                .findAll { classes.contains(it) } == []
    }

    def 'the driver builds an optional module when a statement needs it'() {
        given:
        def statement = "from legacy.Customer('Id', 'Name', 'EMail') innerJoin legacy.Orders('CustomerId') " +
                "on Id: 'CustomerId' to target.users"

        expect:
        jbang(DRIVER, 'exec', '-c', statement).waitFor() == 0
        shop.names == ['one', 'zwölf']
    }

    def 'SIGTERM ends a schedule cleanly'() {
        given:
        def process = jbang(DRIVER, '--every', '1h')
        new PollingConditions(timeout: 300).eventually { assert read('err').contains('The next run is at') }

        when:
        process.destroy()

        then:
        process.waitFor() == 0
        shop.names == ['one', 'zwölf']

        cleanup:
        process.destroyForcibly()
    }

    def "the manual's standalone script runs"() {
        given:
        shop.folder.resolve('migrations').toFile().deleteDir()
        shop.write('Users.java', Manual.blocks('commands.md', 'java')[0].replace('path/to/decant', Shared.checkout.toString()))

        expect:
        jbang('Users.java').waitFor() == 3
        read('out').contains('Customer[Id=30]')
        shop.names == ['one', 'zwölf']
    }

    def "the manual's JShell session works: jbang #call"() {
        given:
        def typed = Manual.blocks('jshell.md', 'java').join('') + 'tables("sheets")\npreview("usres")\n/exit\n'
        shop.write('sheets/prices.csv', 'id,price\n1,2\n')

        when:
        def process = jbang(in: Shared.checkout, *call, shop.folder.toString(), '--db', 'sheets=csv:' + shop.folder.resolve('sheets'))
        process.outputStream.withWriter { it << typed }
        process.waitFor()
        def screen = read('out')

        then:
        screen.contains('with 2 migrations')
        screen =~ /Id +INTEGER .*primary/
        screen =~ /EMail +String +0 +3 /
        screen =~ /Customer\[Id=10] .*one +one@example.org/
        screen =~ /Outcome: .*test account/
        screen.contains('The target matches.')
        screen =~ /tables of sheets\s+prices/
        screen =~ /Customer\[Id=10] .*one +One@example.org/
        screen =~ /==> 2\b/
        screen.contains('update  target.users[name=one]  email: one@example.org → One@example.org')
        screen =~ /legacy.Customer to target.users +2 +0 +0 +2 /
        screen.findAll(/(?i)(error:|exception).*/).collect { it.contains("Did you mean 'users'?") } == [true]
        shop.names == ['one', 'zwölf']

        where:
        call << [['explore'], ['--interactive', 'scripts/explore.jsh']]
    }

    private Process jbang(Map given = [:], String... arguments) {
        def builder = new ProcessBuilder(Shared.checkout.resolve('jbang').toString(), *arguments)
        builder.environment().putAll(shop.variables.subMap('DECANT_DB_LEGACY', 'DECANT_DB_TARGET') + Driver.VARIABLES)
        builder.directory((given.in ?: shop.folder).toFile())
                .redirectOutput(root.resolve('out').toFile())
                .redirectError(root.resolve('err').toFile())
                .start()
    }

    private String read(String name) {
        Files.readString(root.resolve(name))
    }
}
