package decant.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import decant.value.Mistake;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A database's address in any of the spellings that people have. It prints without its password or options.
 *
 * @param scheme in lower case, without {@code jdbc:}
 * @param location {@code host:port} for a server; empty for a file
 * @param path the database's name, or the file
 * @param options all but {@code zone}, {@code user} and {@code password}
 */
public record DatabaseUrl(
        String scheme,
        @Nullable String user,
        @Nullable String password,
        String location,
        String path,
        Map<String, String> options,
        @Nullable ZoneId zone) {

    private static final Pattern SCHEME = Pattern.compile("(?is)(jdbc:)?([a-z][a-z0-9+_-]+):(.*)");
    private static final Pattern SERVER = Pattern.compile("(?s)//(?:(?<user>[^:/?]*)(?::(?<password>.*?))?@)??"
            + "(?<location>(?:(?:\\[[\\w:.]+]|[\\w.-]*)(?::\\d{1,5})?,?){1,9}+)"
            + "(?:/(?<path>[^?@]*))?(?:\\?(?<query>[\\w.-]+=.*))?");
    private static final Pattern FILE = Pattern.compile("(?s)(?://)?(?<path>[^?]*)(?:\\?(?<query>.*))?");

    private static final Pattern FOREIGN =
            Pattern.compile("(?i)\\s*(jdbc:(?!(postgres(ql)?|mysql2?|mariadb|sqlite3?):)|sqlserver://[^/@;]*;)");
    private static final Pattern ZONE = Pattern.compile("([?&;])zone=([\\w/+:%-]*)(?:([&;])|$)");

    /** Whether it is spelled in some JDBC driver's own way, so that any part of it may be a secret. */
    public static boolean isForeign(String text) {
        return FOREIGN.matcher(text).lookingAt();
    }

    /** A foreign URL as its driver takes it. */
    public static String forDriver(String text) {
        return "jdbc:"
                + ZONE.matcher(text.strip().replaceFirst("(?i)^jdbc:", ""))
                        .replaceFirst(zone -> zone.group(3) == null ? "" : zone.group(1));
    }

    /**
     * Reads a URL.
     *
     * @throws Mistake whose message leaves the text out, as it may hold a password
     */
    public static DatabaseUrl parse(String text) {
        Matcher start = start(text);
        String scheme = schemeOf(text);
        if (isForeign(text)) {
            Matcher zone = ZONE.matcher(text.strip());
            return new DatabaseUrl(
                    scheme, null, null, "", "…", Map.of(), zone(zone.find() ? decode(zone.group(2)) : null));
        }
        boolean file = scheme.matches("sqlite.*|csv|tsv|access|mongodump|mongoexport");
        Matcher parts = (file ? FILE : SERVER).matcher(start.group(3));
        if (!parts.matches()) {
            throw new Mistake(
                    "the URL is neither SCHEME://user:password@host:port/database?option=value nor sqlite:PATH.");
        }
        Map<String, String> options = options(parts.group("query"));
        ZoneId zone = zone(options.remove("zone"));
        String user = options.remove("user");
        String password = options.remove("password");
        if (file) {
            return new DatabaseUrl(scheme, user, password, "", parts.group("path"), options, zone);
        }
        return new DatabaseUrl(
                scheme,
                parts.group("user") == null ? user : decode(parts.group("user")),
                parts.group("password") == null ? password : decode(parts.group("password")),
                parts.group("location"),
                decode(Objects.toString(parts.group("path"), "")),
                options,
                zone);
    }

    /** In lower case, without {@code jdbc:}. */
    public static String schemeOf(String text) {
        return start(text).group(2).toLowerCase(Locale.ROOT);
    }

    private static Matcher start(String text) {
        Matcher start = SCHEME.matcher(text.strip());
        if (!start.matches()) {
            throw new Mistake("the URL has no scheme. Write postgres://…, mysql://… or sqlite:PATH.");
        }
        return start;
    }

    /** The file that it names, where a relative name starts from the folder. */
    public Path file(Path base) {
        return base.resolve(path).toAbsolutePath().normalize();
    }

    /** The options and credentials, as a JDBC driver takes them. */
    public Properties properties() {
        Properties properties = new Properties();
        properties.putAll(options);
        if (user != null) {
            properties.put("user", user);
        }
        if (password != null) {
            properties.put("password", password);
        }
        return properties;
    }

    @Override
    public String toString() {
        return location.isEmpty()
                ? scheme + ":" + path
                : scheme + "://" + (user == null ? "" : user + "@") + location + "/" + path;
    }

    private static Map<String, String> options(@Nullable String query) {
        Map<String, String> options = new LinkedHashMap<>();
        if (query != null && !query.isEmpty()) {
            for (String option : query.split("&", -1)) {
                String[] pair = option.split("=", 2);
                options.put(pair[0], pair.length == 2 ? decode(pair[1]) : "true");
            }
        }
        return options;
    }

    /** A plus, and a percent sign that starts no escape, stand for themselves: both are common in passwords. */
    private static String decode(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    private static @Nullable ZoneId zone(@Nullable String name) {
        try {
            return name == null ? null : ZoneId.of(name).normalized();
        } catch (DateTimeException e) {
            throw new Mistake(
                    "there is no time zone called '" + name + "'. Write one such as UTC or America/New_York.");
        }
    }
}
