package decant.cli;

import decant.Decant;
import decant.mapping.Script;
import decant.report.Changes;
import decant.report.CheckReport;
import decant.report.Format;
import decant.report.HtmlReport;
import decant.report.Metrics;
import decant.report.RemovalReport;
import decant.report.RunReport;
import decant.report.Throughput;
import decant.run.Listener;
import decant.run.RunOptions;
import decant.run.RunResult;
import decant.script.Project;
import decant.value.DecantException;
import decant.value.Mistake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        description = "Migrates a project or one script, once or on a schedule.",
        footer = "%nExample: decant run shop --only users --dry-run")
final class RunCommand extends PassCommand {
    @Mixin
    RunFlags flags = new RunFlags();

    @Option(
            names = "--reset",
            description = "First remove what the migrations created, and restart the ids of tables left empty.")
    boolean reset;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask before a reset.")
    boolean yes;

    @Option(
            names = "--every",
            paramLabel = "TIME",
            description = "Run now and then at this interval, such as 30s, 15m or 3h.")
    @Nullable
    String every;

    @Option(
            names = "--cron",
            paramLabel = "EXPR",
            description = "Run at the times of a five-field cron expression, in the local zone.")
    @Nullable
    String cron;

    @Option(names = "--report", paramLabel = "FILE.html", description = "Write the result as one self-contained page.")
    @Nullable
    Path page;

    @Mixin
    MetricsFlag metricsFlag = new MetricsFlag();

    @Mixin
    SparkFlags spark = new SparkFlags();

    @Spec
    @Nullable
    CommandSpec call;

    private final @Nullable Cluster cluster;
    private final boolean standalone;

    RunCommand(Shell shell, @Nullable Script script, @Nullable Cluster cluster) {
        super(shell, script);
        this.cluster = cluster;
        this.standalone = script != null;
    }

    @Override
    RunOptions options() {
        return flags.applyTo(super.options(), shell);
    }

    @Override
    int execute() {
        Schedule schedule = Schedule.of(every, cron);
        refuseMisuse();
        if (spark.master != null && cluster == null) {
            return relaunch(spark.master);
        }
        Project project = project();
        try (Metrics metrics = metricsFlag.serve(this)) {
            if (reset) {
                reset(project);
            }
            stopOnSignal();
            return schedule == null ? round(project, metrics) : repeat(schedule, project, metrics);
        }
    }

    /** All that can be wrong with the call is found before a reset removes anything. */
    private void refuseMisuse() {
        if (reset && (flags.dryRun || !flags.keys.isEmpty())) {
            throw new Mistake("--reset really removes every row that the migrations created, so it goes with neither"
                    + " --dry-run nor --keys. To count those rows, use: rollback --dry-run");
        }
        if (page != null
                && (!page.toString().matches("(?i).*\\.html?")
                        || !Files.isDirectory(shell.folder().resolve(page).resolveSibling(".")))) {
            throw new Mistake(
                    "--report takes a file that ends in .html, in a folder that exists; " + page + " is not one.");
        }
        RunOptions options = options();
        if (spark.master != null || cluster != null) {
            if (flags.dryRun || flags.strict || standalone) {
                throw new Mistake("Spark takes a project through the driver, and has no single transaction for"
                        + " --dry-run or --strict. Leave those out, or run without Spark.");
            }
            spark.spare(options);
        }
    }

    private int relaunch(String master) {
        shell.stop().onSignal(() -> {});
        List<String> arguments = Objects.requireNonNull(call)
                .root()
                .commandLine()
                .getParseResult()
                .originalArgs();
        return settings()
                .modules()
                .service("spark", Cluster.Launcher.class)
                .run(master, arguments, settings(), shell.stop()::requested);
    }

    private void reset(Project project) {
        try (Decant decant = project.open()) {
            CheckReport check = new CheckReport(decant.check(only(project)));
            if (!check.passed()) {
                throw new Mistake("nothing was reset, as the migrations could not run afterwards.\n" + check.text());
            }
            RollbackCommand.confirm(this, new RemovalReport(decant.rollbackPreview(only(project)), false), yes);
            remark(new RemovalReport(decant.reset(only(project), flags.force), true)
                    .text()
                    .lines()
                    .findFirst()
                    .orElseThrow());
        }
    }

    /** Rounds follow each other on this one thread, so they cannot overlap. Only a signal ends them. */
    private int repeat(Schedule schedule, Project first, @Nullable Metrics metrics) {
        AtomicReference<Project> project = new AtomicReference<>(first);
        Instant next = schedule.first(Instant.now());
        while (await(next)) {
            Instant started = Instant.now();
            int code = guarded(() -> {
                Project earlier = project.getAndUpdate(Project::current);
                if (!earlier.equals(project.get())) {
                    remark("The project has changed, and was loaded again.");
                }
                return round(Objects.requireNonNull(project.get()), metrics);
            });
            if (metrics != null) {
                metrics.roundEnded(!Exit.finished(code));
            }
            next = schedule.next(started, Instant.now());
        }
        return Exit.DONE;
    }

    private boolean await(Instant next) {
        if (!shell.stop().requested() && next.isAfter(Instant.now())) {
            remark("The next run is at " + Format.time(next) + ".");
        }
        return shell.stop().waitUntil(next);
    }

    /** Each round has an engine of its own, which sees the schemas as they are now and keeps no idle connection. */
    private int round(Project project, @Nullable Metrics metrics) {
        List<Listener> listeners = new ArrayList<>();
        Throughput throughput = page == null ? null : new Throughput();
        if (throughput != null) {
            listeners.add(throughput);
        }
        if (metrics != null) {
            listeners.add(metrics);
        }
        try (Decant decant = project.open()) {
            Changes changes = new Changes(Changes.USUALLY_SHOWN);
            RunResult result = watched(
                    project,
                    "run",
                    listeners,
                    options -> decant.run(
                            flags.dryRun ? options.changes(changes) : spark.applyTo(options, cluster, project)));
            RunReport report = new RunReport(result, flags.dryRun);
            result.tables().stream()
                    .map(table -> table.problem())
                    .filter(Objects::nonNull)
                    .forEach(this::trace);
            print(changes.before(report));
            if (page != null && throughput != null) {
                String name = Objects.toString(project.folder().getFileName(), "Decant");
                write(shell.folder().resolve(page), new HtmlReport(name, report, throughput, decant.dependencies()));
            }
            return Exit.of(result, shell.stop().requested());
        }
    }

    private void write(Path file, HtmlReport report) {
        try {
            Files.writeString(file, report.page());
            remark("The report is in " + file);
        } catch (IOException e) {
            throw new DecantException(
                    "the run has ended, but its report cannot be written to " + file + ". Check the folder.", e);
        }
    }
}
