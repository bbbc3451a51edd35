package decant.spark;

import static java.util.Objects.requireNonNull;

import decant.script.compile.Digest;
import decant.script.compile.Layer;
import decant.value.Mistake;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.launcher.JavaModuleOptions;

/** Spark as the jars that this module was compiled against, for those who have not installed it. */
final class FetchedSpark implements AutoCloseable {
    private final Path home;
    private final List<Path> libraries = libraries();
    /** Spark loads some ten thousand classes, so the first run archives them for the next. */
    private final Path classes;

    FetchedSpark(Path cache) throws IOException {
        this.home = Files.createTempDirectory("decant-spark");
        this.classes = cache.resolve(
                "spark-" + new Digest().add(Runtime.version() + " " + libraries).hex() + ".jsa");
    }

    /** Lays out a Spark home, and starts the command with what {@code spark-submit} would run. */
    void prepare(ProcessBuilder submit) throws IOException {
        Path jars = Files.createDirectory(home.resolve("jars"));
        int count = 0;
        for (Path jar : libraries) {
            Files.createSymbolicLink(jars.resolve(count++ + "-" + jar.getFileName()), jar);
        }
        Path settings = Files.createDirectory(home.resolve("conf"));
        try (InputStream logging = requireNonNull(FetchedSpark.class.getResourceAsStream("log4j2.properties"))) {
            Files.copy(logging, settings.resolve("log4j2.properties"));
        }
        submit.environment().put("SPARK_HOME", home.toString());
        submit.environment().put("SPARK_SCALA_VERSION", "2.13");
        List<String> command = submit.command();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        // The vector API is for machine learning, and the JVM warns of it.
        Stream.of(JavaModuleOptions.defaultModuleOptions().split(" "))
                .filter(option -> !option.contains("jdk.incubator"))
                .forEach(command::add);
        // The driver's own tuning holds, with room for Spark. Its class archive is for another class path.
        command.add("-Xmx1g");
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.matches("-X(X|log|share):.*") && !option.contains("Archive"))
                .forEach(command::add);
        command.add(
                Files.exists(classes)
                        ? "-XX:SharedArchiveFile=" + classes
                        : "-XX:ArchiveClassesAtExit=" + newClasses());
        // An archive allows folders only after the jars.
        List<String> classPath =
                new ArrayList<>(libraries.stream().map(Path::toString).toList());
        Collections.addAll(
                classPath,
                submit.environment().getOrDefault("SPARK_CONF_DIR", settings.toString()),
                settings.toString());
        Collections.addAll(command, "-cp", String.join(File.pathSeparator, classPath));
        command.add("org.apache.spark.deploy.SparkSubmit");
    }

    /** Keeps the archive of a run that has loaded what runs need, and has had the time to write it whole. */
    void keepClasses() {
        try {
            Path part = Files.move(newClasses(), classes.resolveSibling(home.getFileName() + ".part"));
            Files.move(part, classes, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            // There is no new one, or no room for it, which costs time and nothing else.
        }
    }

    @Override
    public void close() {
        FileUtils.deleteQuietly(home.toFile());
    }

    private Path newClasses() {
        return home.resolve("classes.jsa");
    }

    private static List<Path> libraries() {
        try {
            return Layer.jarsOf(
                    Class.forName("org.apache.spark.launcher.JavaModuleOptions").getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new Mistake("--spark needs Spark 4. Set SPARK_HOME to where it is installed.", e);
        }
    }
}
