package decant.spark;

import decant.cli.Main;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** The main class for {@code spark-submit}. It takes the driver's command line. */
public final class Submit {
    /** Set by {@link Relaunch}, whose death is the death of the run. */
    static final String RELAUNCHED = "DECANT_RELAUNCHED";

    static final String OWN_LIBRARIES_FIRST = "spark.driver.userClassPathFirst";

    private static final String SECRETS = "(?i)secret|password|token|access[.]?key|://[^/]*:[^/]*@";

    private Submit() {}

    @SuppressWarnings("FutureReturnValueIgnored") // Halting cannot fail.
    public static void main(String[] arguments) {
        if (!new SparkConf().getBoolean(OWN_LIBRARIES_FIRST, false)) {
            System.err.println("error: Spark's libraries hide Decant's. Give spark-submit --conf " + OWN_LIBRARIES_FIRST
                    + "=true");
            System.exit(2);
        }
        if (System.getenv(RELAUNCHED) != null) {
            ProcessHandle.current()
                    .parent()
                    .ifPresent(parent ->
                            parent.onExit().thenRun(() -> Runtime.getRuntime().halt(1)));
        }
        DriverLogs.silence();
        // Spark shows this property in its pages and its event log, and an argument may be a URL with a password.
        System.setProperty("sun.java.command", Submit.class.getName());
        // Spark starts while the scripts are compiled.
        CompletableFuture<JavaSparkContext> context =
                CompletableFuture.supplyAsync(Submit::start, work -> new Thread(work, "spark-start").start());
        int code = Main.on((project, connections) -> new SparkFleet(context, project, connections), arguments);
        context.thenAccept(JavaSparkContext::stop)
                .exceptionally(failure -> null)
                .join();
        System.exit(code);
    }

    private static JavaSparkContext start() {
        SparkConf settings = new SparkConf();
        // A task in the driver's own process has the driver's classes already.
        boolean local = settings.get("spark.master").matches("local(\\[.*)?");
        if (local) {
            settings.remove("spark.jars");
        }
        return new JavaSparkContext(settings.set("spark.executor.userClassPathFirst", String.valueOf(!local))
                .setIfMissing("spark.redaction.regex", SECRETS));
    }
}
