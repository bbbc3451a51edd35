package decant.spark;

import decant.cli.Cluster;
import decant.cli.Exit;
import decant.script.Settings;
import decant.script.compile.Layer;
import decant.value.DecantException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Submits the call to Spark, which needs a JVM of its own: with its own libraries, and with the JDK opened to it. */
public final class Relaunch implements Cluster.Launcher {
    @Override
    public int run(String master, List<String> arguments, Settings settings, BooleanSupplier stop) {
        ProcessBuilder submit = new ProcessBuilder(new ArrayList<>())
                .directory(settings.currentFolder().toFile())
                .inheritIO();
        String installed = settings.variables().get("SPARK_HOME");
        try (FetchedSpark fetched =
                installed == null ? new FetchedSpark(settings.modules().cache().folder()) : null) {
            if (fetched == null) {
                submit.command().add(Path.of(installed, "bin", "spark-submit").toString());
            } else {
                fetched.prepare(submit);
            }
            submit.environment().put(Submit.RELAUNCHED, "true");
            submit.command().addAll(application(master));
            submit.command().addAll(arguments);
            int code = await(submit.start(), stop);
            if (fetched != null && Exit.finished(code)) {
                fetched.keepClasses();
            }
            return code;
        } catch (IOException e) {
            throw new DecantException("Spark cannot be started: " + e.getMessage() + ". Check SPARK_HOME.", e);
        }
    }

    private static List<String> application(String master) {
        String jars = Layer.jarsOf(ClassLoader.getSystemClassLoader()).stream()
                .map(jar -> jar.toAbsolutePath().toUri().toString())
                .collect(Collectors.joining(","));
        return List.of(
                "--master",
                master,
                "--name",
                "decant",
                "--conf",
                Submit.OWN_LIBRARIES_FIRST + "=true",
                "--class",
                "decant.spark.Submit",
                "--jars",
                jars,
                Layer.locationOf(Relaunch.class).toString());
    }

    private static int await(Process spark, BooleanSupplier stop) {
        try {
            while (!spark.waitFor(50, TimeUnit.MILLISECONDS)) {
                if (stop.getAsBoolean()) {
                    spark.toHandle().destroy();
                    break;
                }
            }
            return spark.waitFor();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DecantException("the run was interrupted. Run again to carry on.", e);
        }
    }
}
