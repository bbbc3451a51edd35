package decant.testing

import groovy.transform.CompileStatic
import java.sql.Connection
import java.sql.DriverManager

/** A database with a random name on a server that all tests share. */
@CompileStatic
abstract class ServerTestDatabase extends TestDatabase {
    private static final Set<URI> WITH_READER = [] as Set

    final String name = "test_${UUID.randomUUID().toString().takeRight(12)}"
    final URI server

    protected ServerTestDatabase(URI server) {
        this.server = server
        administer("CREATE DATABASE $name")
    }

    @Override
    String getUrl() {
        server.resolve("/$name")
    }

    @Override
    String getReaderUrl() {
        if (WITH_READER.add(server)) {
            administer(readerSql())
        }
        url.replaceFirst('//[^@]*@', '//decant_reader:reads@')
    }

    @Override
    Connection connect() {
        connectTo("/$name")
    }

    protected abstract String jdbcUrl(String address)

    /** Makes the user decant_reader, unless it is there. */
    protected abstract String readerSql()

    protected void administer(String sql) {
        try (Connection connection = connectTo(server.path)) {
            connection.createStatement().execute(sql)
        }
    }

    protected void restart(String program) {
        String folder = Objects.requireNonNull(System.getenv('DECANT_TEST_SERVERS'), 'DECANT_TEST_SERVERS is not set')
        Process process = new ProcessBuilder(Shared.checkout.resolve('scripts/servers').toString(), 'restart', folder, program)
                .redirectErrorStream(true)
                .start()
        String output = process.inputStream.text
        assert process.waitFor() == 0 : output
    }

    private Connection connectTo(String path) {
        List<String> login = server.userInfo.split(':', 2).toList()
        DriverManager.getConnection(jdbcUrl("$server.host:$server.port$path"), login[0], login[1])
    }
}
