package decant.testing

import groovy.transform.CompileStatic

@CompileStatic
class PostgresTestDatabase extends ServerTestDatabase {
    final Engine engine = Engine.POSTGRES

    PostgresTestDatabase(URI server) {
        super(server)
    }

    @Override
    void cutConnections() {
        administer("SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '$name'")
    }

    @Override
    void restartServer() {
        restart('postgres')
    }

    @Override
    void close() {
        administer("DROP DATABASE IF EXISTS $name WITH (FORCE)")
    }

    @Override
    protected String readerSql() {
        "DO 'BEGIN CREATE USER decant_reader PASSWORD ''reads'' IN ROLE pg_read_all_data; EXCEPTION WHEN duplicate_object THEN END'"
    }

    @Override
    protected String jdbcUrl(String address) {
        "jdbc:postgresql://$address"
    }
}
