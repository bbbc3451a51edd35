package decant;

import static java.nio.charset.StandardCharsets.UTF_8;

import decant.store.DatabaseUrl;
import decant.store.mysql.MysqlLog;
import decant.value.DecantException;
import decant.value.Json;
import decant.value.Mistake;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** A gzipped dump of a database by its maker's own program, so that the maker's own restores it. */
final class Backup {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss").withZone(ZoneOffset.UTC);

    private final String name;
    private final Path folder;
    private final List<String> call = new ArrayList<>();
    /** A password stays out of the arguments, which every user of the machine can see. */
    private final Map<String, String> variables = new HashMap<>();

    private String input = "";
    private String extension = "sql";

    /** @throws Mistake if it cannot work, which is found out before the cutover has begun */
    Backup(String name, Databases.Address address, Path folder) {
        this.name = name;
        this.folder = folder;
        DatabaseUrl url = DatabaseUrl.parse(address.url());
        String password = Objects.toString(url.password(), "");
        switch (url.scheme()) {
            case "postgres", "postgresql" -> {
                call.addAll(
                        List.of(program("pg_dump"), "--no-password", "--no-publications", "--dbname=" + libpq(url)));
                variables.put("PGPASSWORD", password);
            }
            case "mysql", "mysql2", "mariadb" -> {
                mysql(url);
                variables.put("MYSQL_PWD", password);
            }
            case "sqlite", "sqlite3" ->
                call.addAll(List.of(
                        program("sqlite3"),
                        "-readonly",
                        url.file(address.base()).toString(),
                        ".dump"));
            case "mongodb", "mongodb+srv" -> {
                call.addAll(List.of(program("mongodump"), "--config=/dev/stdin", "--archive"));
                input = "uri: " + Json.write(address.url().strip());
                extension = "archive";
            }
            default ->
                throw new Mistake(
                        "Decant has no way to back up '%s', a %s: database. Use its own tools, and leave --backup out."
                                .formatted(name, url.scheme()));
        }
        variables.values().removeIf(String::isEmpty);
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new Mistake(folder + " cannot be the backup's folder. Name one that can be written.", e);
        }
    }

    /** The file has its name only once it is whole. Only its owner can read it. */
    Path write() {
        try {
            Path part = Files.createTempFile(folder, name, ".part");
            Path remarks = Files.createTempFile(folder, name, ".log");
            try {
                dump(part, remarks);
                return Files.move(
                        part, folder.resolve("%s-%s.%s.gz".formatted(name, STAMP.format(Instant.now()), extension)));
            } finally {
                Files.deleteIfExists(part);
                Files.delete(remarks);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void dump(Path file, Path remarks) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(call).redirectError(remarks.toFile());
        builder.environment().putAll(variables);
        Process process = builder.start();
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file), 1 << 16) {
            {
                def.setLevel(Deflater.BEST_SPEED);
            }
        }) {
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(UTF_8));
            }
            process.getInputStream().transferTo(out);
            if (process.onExit().join().exitValue() != 0) {
                throw new DecantException("the backup of '%s' failed. %s said: %s"
                        .formatted(name, call.get(0), new String(Files.readAllBytes(remarks), UTF_8).strip()));
            }
        } finally {
            process.destroy();
        }
    }

    private void mysql(DatabaseUrl url) {
        String program = program("mariadb-dump", "mysqldump");
        List<String> server = MysqlLog.hostAndPort(url);
        call.addAll(List.of(
                program,
                "--single-transaction",
                "--no-tablespaces",
                "--hex-blob",
                "--routines",
                "--default-character-set=utf8mb4",
                "--protocol=tcp",
                "--host=" + server.get(0),
                "--port=" + server.get(1)));
        if (url.user() != null) {
            call.add("--user=" + url.user());
        }
        if (!MysqlLog.tls(url).isEmpty()) {
            // MariaDB's program insists on TLS only where it checks the certificate.
            call.add(program.equals("mysqldump") ? "--ssl-mode=REQUIRED" : "--ssl-verify-server-cert");
        }
        call.addAll(List.of("--", url.path()));
    }

    private static String libpq(DatabaseUrl url) {
        String query = url.options().entrySet().stream()
                .filter(option -> option.getKey().matches("ssl(mode|rootcert|cert|key)"))
                .map(option -> option.getKey() + "=" + option.getValue())
                .collect(Collectors.joining("&"));
        String user = url.user() == null ? "" : url.user().replace("@", "%40") + "@";
        try {
            return new URI("postgresql", user + url.location(), "/" + url.path(), query.isEmpty() ? null : query, null)
                    .toASCIIString();
        } catch (URISyntaxException e) {
            throw new Mistake(url + " cannot be given to pg_dump. Back it up yourself, and leave --backup out.", e);
        }
    }

    private static String program(String... names) {
        List<String> folders =
                List.of(Objects.toString(System.getenv("PATH"), "").split(File.pathSeparator, -1));
        return Stream.of(names)
                .filter(program -> folders.stream()
                        .anyMatch(each -> Files.isExecutable(Path.of(each, program))
                                || Files.isExecutable(Path.of(each, program + ".exe"))))
                .findFirst()
                .orElseThrow(() -> new Mistake("the backup needs " + String.join(" or ", names) + ". Put it on PATH."));
    }
}
