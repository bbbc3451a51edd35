package decant.store.mysql;

import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;

/** The rights of the connected user and its roles. The server leaves out of its catalog what they do not cover. */
final class MysqlGrants {
    private static final int NO_GRANT_TABLES = 1290;
    private static final Pattern GRANT = Pattern.compile("GRANT (.+) ON [`\"]?(.+?)[`\"]?\\.\\* TO ");
    private static final Pattern LETTER = Pattern.compile("\\\\?(.)");

    private final List<String> lines;

    MysqlGrants(Handle handle) {
        this.lines = read(handle);
    }

    /** @param right a regular expression */
    boolean hasEverywhere(String right) {
        return scopes(right).anyMatch("*"::equals);
    }

    /** Whether it has the right on the whole of the schema. */
    boolean has(String right, String schema) {
        return scopes(right).anyMatch(scope -> scope.equals("*") || schema.matches(wildcards(scope)));
    }

    /** A server that runs without its grant tables lists none, and allows everything. */
    private static List<String> read(Handle handle) {
        try {
            return handle.createQuery("SHOW GRANTS").mapTo(String.class).list();
        } catch (JdbiException e) {
            if (e.getCause() instanceof SQLException error && error.getErrorCode() == NO_GRANT_TABLES) {
                return List.of("GRANT ALL PRIVILEGES ON *.* TO anyone");
            }
            throw e;
        }
    }

    private Stream<String> scopes(String right) {
        return lines.stream()
                .map(GRANT::matcher)
                .filter(Matcher::lookingAt)
                .filter(grant -> grant.group(1).matches("(.*, ?)?(ALL PRIVILEGES|" + right + ")(,.*)?"))
                .map(grant -> grant.group(2));
    }

    private static String wildcards(String scope) {
        return LETTER.matcher(scope)
                .replaceAll(letter -> Matcher.quoteReplacement(
                        switch (letter.group()) {
                            case "%" -> ".*";
                            case "_" -> ".";
                            default -> Pattern.quote(letter.group(1));
                        }));
    }
}
