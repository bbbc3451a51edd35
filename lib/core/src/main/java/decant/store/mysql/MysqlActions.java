package decant.store.mysql;

import decant.store.ForeignKey;
import decant.store.jdbc.Dialect;
import decant.store.jdbc.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.Query;

/** What foreign keys do on a delete or an update. MariaDB lists that only for a user who may do more than read. */
final class MysqlActions {
    private static final String ACTION = "(CASCADE|SET NULL|SET DEFAULT|NO ACTION|RESTRICT)";
    private static final int DENIED = 1142;

    private final Session session;
    private final String schema;
    private final Map<List<String>, List<String>> listed = new HashMap<>();
    private final Map<String, String> definitions = new HashMap<>();

    /** @param about makes a query about the schema's tables that are being described */
    MysqlActions(Session session, String schema, Function<String, Query> about) {
        this.session = session;
        this.schema = schema;
        about.apply("""
                SELECT table_name, constraint_name, delete_rule, update_rule FROM information_schema.referential_constraints
                WHERE constraint_schema = :schema AND table_name IN (<names>)""")
                .map((row, context) -> List.of(row.getString(1), row.getString(2), row.getString(3), row.getString(4)))
                .forEach(rule -> listed.put(rule.subList(0, 2), rule.subList(2, 4)));
    }

    /** The table's key, with its actions. */
    ForeignKey add(String table, ForeignKey key) {
        List<String> actions = listed.computeIfAbsent(List.of(table, key.name()), hidden -> defined(table, key.name()));
        return new ForeignKey(
                key.name(),
                key.table(),
                key.columns(),
                key.parent(),
                key.parentColumns(),
                actions.get(0),
                actions.get(1));
    }

    private List<String> defined(String table, String key) {
        Matcher line = Pattern.compile("(?m)^ *CONSTRAINT ([`\"]?)" + Pattern.quote(key.replace("`", "``"))
                        + "\\1 FOREIGN KEY .*\\)(?: ON DELETE " + ACTION + ")?(?: ON UPDATE " + ACTION + ")?,?$")
                .matcher(definitions.computeIfAbsent(table, this::definition));
        boolean found = line.find();
        return Stream.of(2, 3)
                .map(group -> Objects.requireNonNullElse(found ? line.group(group) : null, "RESTRICT"))
                .toList();
    }

    /** Empty for a user who may read only some of its columns. */
    private String definition(String table) {
        Dialect dialect = session.dialect();
        return session.jdbc(connection -> {
            try (Statement statement = connection.createStatement();
                    ResultSet row = statement.executeQuery(
                            "SHOW CREATE TABLE " + dialect.quote(schema) + "." + dialect.quote(table))) {
                return row.next() ? row.getString(2) : "";
            } catch (SQLException e) {
                if (e.getErrorCode() == DENIED) {
                    return "";
                }
                throw e;
            }
        });
    }
}
