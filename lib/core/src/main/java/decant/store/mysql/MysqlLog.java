package decant.store.mysql;

import decant.store.Column;
import decant.store.DatabaseUrl;
import decant.store.Table;
import decant.store.jdbc.JdbcLog;
import decant.value.TextType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The binlog of MySQL or MariaDB. The server keeps it for a time, whoever reads it. */
public final class MysqlLog extends JdbcLog {
    /** Each server has only some of these. */
    private static final Map<String, String> NEEDED = new TreeMap<>(Map.of(
            "log_bin", "ON",
            "binlog_format", "ROW",
            "binlog_row_image", "FULL",
            "log_bin_compress", "OFF",
            "binlog_transaction_compression", "OFF",
            "gtid_mode", "ON"));

    /** A place in one server's binlog, spelled {@code file:offset@server}. */
    public record Position(String file, long offset, String server) {
        public static Position parse(String text) {
            String[] parts = text.split("[:@](?=\\d+(@\\d+)?$)", -1);
            return new Position(parts[0], Long.parseLong(parts[1]), parts[2]);
        }

        public boolean isBefore(Position other) {
            int order = Comparator.comparing(String::length)
                    .thenComparing(Comparator.naturalOrder())
                    .compare(file, other.file);
            return order < 0 || (order == 0 && offset < other.offset);
        }

        @Override
        public String toString() {
            return file + ":" + offset + "@" + server;
        }
    }

    MysqlLog(MysqlStore store, Supplier<ClassLoader> module) {
        super(store, module);
    }

    /** What the URL demands, such as {@code verify-ca}; empty if it needs no TLS. */
    public static String tls(DatabaseUrl url) {
        return url.options().entrySet().stream()
                .filter(option -> option.getKey().matches("(?i)ssl[-_]?mode|useSsl"))
                .map(option -> option.getValue().toLowerCase(Locale.ROOT).replace('_', '-'))
                .filter(mode -> !mode.matches("disabled?|preferred|false|0"))
                .findFirst()
                .orElse("");
    }

    /** Of the first server that the URL names. */
    public static List<String> hostAndPort(DatabaseUrl url) {
        String[] server = url.location().split(",", -1)[0].split(":(?=\\d+$)", -1);
        return List.of(
                server[0].isEmpty() ? "localhost" : server[0].replaceAll("[\\[\\]]", ""),
                server.length > 1 ? server[1] : "3306");
    }

    @Override
    public String name() {
        return "the binlog";
    }

    @Override
    public List<String> lacks() {
        Map<String, String> settings = pairs("SHOW GLOBAL VARIABLES WHERE Variable_name IN ('log_slave_updates', '"
                + String.join("', '", NEEDED.keySet()) + "')");
        List<String> lacks = new ArrayList<>();
        NEEDED.forEach((name, wanted) -> {
            if (!settings.getOrDefault(name, wanted).equalsIgnoreCase(wanted)) {
                lacks.add("the server has %s=%s and needs %s".formatted(name, settings.get(name), wanted));
            }
        });
        if ("OFF".equals(settings.get("log_slave_updates")) && isReplica()) {
            lacks.add("the server is a replica and needs log_slave_updates=ON");
        }
        MysqlGrants grants = ask(MysqlGrants::new);
        if (!grants.hasEverywhere("REPLICATION (SLAVE|REPLICA)")
                || !grants.hasEverywhere("REPLICATION CLIENT|BINLOG MONITOR")) {
            lacks.add("the user needs: GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.*");
        }
        if (lacks.isEmpty() && isFilteredOut()) {
            lacks.add("binlog_do_db or binlog_ignore_db keeps this database out of the binlog");
        }
        return lacks;
    }

    @Override
    public @Nullable String blindSpot(Table table, List<Column> columns) {
        return blindSpot(
                table,
                columns,
                column -> column.type() instanceof TextType
                        ? String.valueOf(column.collation()).matches("(utf8|latin1|ascii).*")
                        : column.declared()
                                .matches(
                                        "((tiny|small|medium|big)?int|decimal|(var)?binary|date|datetime|timestamp)\\b.*"));
    }

    @Override
    public boolean showsCascades() {
        return false;
    }

    @Override
    public String begin(String reader, List<Watched> tables) {
        return end().toString();
    }

    @Override
    public boolean holds(String reader, List<Watched> tables, String position) {
        if (!position.contains("@")) {
            return false;
        }
        Position stored = Position.parse(position);
        Position end = end();
        return stored.server.equals(end.server)
                && !end.isBefore(stored)
                && pairs("SHOW BINARY LOGS").containsKey(stored.file);
    }

    /** The end of what has committed. MariaDB tells it from the end of what is written; MySQL does not. */
    public Position end() {
        Map<String, String> committed = pairs("SHOW STATUS LIKE 'binlog_snapshot%'");
        String server = ask(handle ->
                handle.createQuery("SELECT @@server_id").mapTo(String.class).one());
        List<String> at = committed.size() > 1
                ? List.of(committed.get("Binlog_snapshot_file"), committed.get("Binlog_snapshot_position"))
                : status();
        return new Position(at.get(0), Long.parseLong(at.get(1)), server);
    }

    /**
     * Whether queries see a transaction yet. It is in the binlog just before they do.
     *
     * @param event where one of its events ends
     * @param gtid its name in MySQL; null in MariaDB
     */
    public boolean shows(Position event, @Nullable String gtid) {
        return gtid == null
                ? !end().isBefore(event)
                : ask(handle -> handle.select("SELECT GTID_SUBSET(?, @@gtid_executed)", gtid)
                        .mapTo(boolean.class)
                        .one());
    }

    private boolean isReplica() {
        return pairs("SHOW GLOBAL STATUS LIKE 'Slave_running'").containsValue("ON");
    }

    private boolean isFilteredOut() {
        List<String> status = status();
        Predicate<String> names = list -> List.of(list.split(",", -1)).contains(url().path());
        return status.get(2).isEmpty() ? names.test(status.get(3)) : !names.test(status.get(2));
    }

    private List<String> status() {
        return ask(handle -> {
            String version =
                    handle.createQuery("SELECT VERSION()").mapTo(String.class).one();
            boolean old = version.contains("MariaDB") || version.matches("(5|8\\.[01])\\..*");
            return handle.createQuery(old ? "SHOW MASTER STATUS" : "SHOW BINARY LOG STATUS")
                    .map((row, context) ->
                            List.of(row.getString(1), row.getString(2), row.getString(3), row.getString(4)))
                    .one();
        });
    }

    private Map<String, String> pairs(String sql) {
        return ask(handle -> handle.createQuery(sql)
                .map((row, context) -> Map.entry(row.getString(1), row.getString(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }
}
