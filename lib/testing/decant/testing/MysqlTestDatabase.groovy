package decant.testing

import groovy.transform.CompileStatic
import java.nio.file.Files
import java.nio.file.Path
import java.sql.SQLException
import java.sql.Statement
import java.util.regex.Matcher

@CompileStatic
class MysqlTestDatabase extends ServerTestDatabase {
    private static final int NO_SUCH_CONNECTION = 1094

    final Engine engine = Engine.MYSQL

    MysqlTestDatabase(URI server) {
        super(server)
    }

    boolean isMariadb() {
        value('SELECT version()').toString().contains('MariaDB')
    }

    /** MySQL lacks MariaDB's tables of numbers, and hashes only text. */
    @Override
    TestDatabase execute(String sql) {
        String numbers = '(WITH RECURSIVE s (seq) AS (SELECT $1 UNION ALL SELECT seq + 1 FROM s WHERE seq < $2) SELECT seq FROM s) s'
        boolean foreign = sql.contains('seq_') && !mariadb
        super.execute(foreign ? sql.replaceAll(/seq_(\d+)_to_(\d+)/, numbers).replaceAll(/(MD5|SHA1)\(seq\)/, '$1(CONCAT(seq))') : sql)
    }

    /** Loads a dump into this database, whichever database the dump itself creates and names. */
    @Override
    TestDatabase load(Path dump) {
        String sql = Files.readString(dump)
        Matcher use = sql =~ /(?im)^USE `?(\w+)`?;/
        if (use.find()) {
            sql = sql.replaceAll(/(?im)^(USE|(CREATE|DROP) (SCHEMA|DATABASE)) .*;/, '')
                    .replaceAll(/(?i)\b(FROM|JOIN|INTO|TABLE|UPDATE|REFERENCES) `?${use.group(1)}`?\./, '$1 ')
        }
        execute(sql)
    }

    @Override
    void cutConnections() {
        // MySQL's view of the same name fails while a session's statement holds bytes that are no text.
        for (List<Object> row : rows('SHOW PROCESSLIST').findAll { it[3] == name }) {
            try {
                administer("KILL CONNECTION ${row[0]}")
            } catch (SQLException failure) {
                if (failure.errorCode != NO_SUCH_CONNECTION) {
                    throw failure
                }
            }
        }
    }

    @Override
    void restartServer() {
        restart('mariadb')
    }

    @Override
    void close() {
        // An open transaction would make the drop wait for ever.
        cutConnections()
        administer("DROP DATABASE $name")
    }

    @Override
    protected String readerSql() {
        String user = "decant_reader@'127.0.0.1'"
        "CREATE USER IF NOT EXISTS $user IDENTIFIED BY 'reads'; GRANT SELECT, REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO $user"
    }

    @Override
    protected String jdbcUrl(String address) {
        "jdbc:mariadb://$address?allowMultiQueries=true"
    }

    /** DELIMITER is a word of the command-line client. The server itself finds the end of a routine. */
    @Override
    protected void run(Statement statement, String sql) {
        for (String section : sql.split(/(?im)^(?=\s*DELIMITER )/)) {
            Matcher delimiter = section =~ /(?i)\A\s*DELIMITER +(\S+)/
            String statements = delimiter.find() ? section.substring(delimiter.end()).replace(delimiter.group(1), ';') : section
            if (!statements.blank) {
                statement.execute(statements)
            }
        }
    }
}
