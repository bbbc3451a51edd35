package decant.cli;

import decant.Decant;
import decant.copy.Scaffold;
import decant.mapping.DatabaseName;
import decant.mapping.Migration;
import decant.mapping.MigrationBuilder;
import decant.mapping.Relation;
import decant.report.Changes;
import decant.report.CheckReport;
import decant.report.Format;
import decant.report.Grid;
import decant.report.Profile;
import decant.report.Progress;
import decant.report.RejectGroups;
import decant.report.RunReport;
import decant.report.StatusReport;
import decant.report.VerifyReport;
import decant.report.Views;
import decant.run.RunOptions;
import decant.run.VerifyOptions;
import decant.script.Project;
import decant.value.DecantException;
import decant.value.Mistake;
import decant.value.Row;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/**
 * A project as JShell sees it; {@link ShellWords} makes each method a bare word. Methods print their result
 * or their error, and see the scripts as they are on disk at that moment. Not thread-safe.
 */
public final class Explorer {
    private static final int ROWS_SHOWN = 20;
    private static final int ROWS_PROFILED = 10_000;
    private static final String HELP = """
            tables()  tables(target)          the tables of a database; legacy by default
            describe("Customer")              a table's columns; also describe(target.table("users"))
            profile("Customer")               nulls, distinct values and ranges of each column
            propose("Customer")               a table and a script for it, to start from
            query("SELECT * FROM Customer")   the first rows; also query(target.sql("SELECT ?", 1), 100)
            migrations()                      the migrations, and what each depends on
            preview("users")                  what a migration makes of a few rows; also preview("users", 20)
            explain("users", 42)              one legacy row, step by step
            define(migration("x").from(...))  adds a migration that is typed here
            check()  run()  verify()          on all migrations, or those named: run("users")
            status()  rejects()
            exec("from hr.a to oa.b")         runs statements; dryRun("…") shows what they would change
            open("folder")  decant()  help()  another project; the engine itself; this list
            """;

    private final PrintStream out;
    private final Map<String, Migration> defined = new LinkedHashMap<>();
    private @Nullable Supplier<Project> loader;
    private @Nullable Project project;
    private @Nullable Decant engine;

    public Explorer(PrintStream out) {
        this.out = out;
    }

    /** Opens a project, given as to any command: a folder or script, {@code --db} and {@code --env}. */
    public void open(String... arguments) {
        show(() -> {
            ProjectCommand call = new CheckCommand(Shell.ofProcess(), null);
            try {
                new CommandLine(call).setExpandAtFiles(false).parseArgs(arguments);
            } catch (CommandLine.ParameterException e) {
                throw new Mistake(e.getMessage() + ". Give a folder, --db NAME=URL or --env NAME.", e);
            }
            return switchTo(call::load);
        });
    }

    void open(Supplier<Project> next) {
        show(() -> switchTo(next));
    }

    public void help() {
        out.print(HELP);
    }

    /** The engine, for {@code idOf}, {@code upsert}, {@code refresh} and {@code jdbi}. A changed script closes it. */
    public Decant decant() {
        Project now = project();
        if (engine == null) {
            Map<String, Migration> migrations = new LinkedHashMap<>();
            now.migrations().forEach(migration -> migrations.put(migration.name(), migration));
            migrations.putAll(defined);
            engine = now.open(migrations.values());
        }
        return engine;
    }

    public void tables(DatabaseName database) {
        show(() -> {
            Grid grid = new Grid("tables of " + database.name());
            decant().tables(database.name()).forEach(grid::row);
            return grid.toString();
        });
    }

    public void describe(Relation relation) {
        show(() -> Views.describe(decant().describe(relation)));
    }

    public void profile(Relation relation) {
        show(() -> {
            List<Row> rows = decant().query(relation, ROWS_PROFILED);
            return Profile.of(rows) + (rows.size() < ROWS_PROFILED ? "Of all " : "Of the first ")
                    + Format.count(rows.size(), "row") + ".\n";
        });
    }

    /** Prints what {@code init --from} would write for one table or collection of the legacy database. */
    public void propose(String table) {
        show(() -> {
            Scaffold scaffold =
                    decant().copy("legacy", "target").only(List.of(table)).scaffold();
            return scaffold.schema() + "\n" + String.join("", scaffold.scripts().values());
        });
    }

    public void query(Relation relation) {
        query(relation, ROWS_SHOWN);
    }

    public void query(Relation relation, int limit) {
        show(() -> {
            List<Row> rows = decant().query(relation, limit);
            return Views.rows(rows)
                    + (rows.size() < limit ? "" : "Only the first " + Format.count(limit, "row") + " were read.\n");
        });
    }

    public void migrations() {
        show(() -> {
            Grid grid = new Grid("migration", "from", "into", "after", "at");
            Map<String, Set<String>> dependencies = decant().dependencies();
            for (Migration each : decant().migrations()) {
                grid.row(
                        each.name(),
                        each.from().name(),
                        String.join(
                                ", ",
                                each.into().stream()
                                        .map(into -> into.table().name())
                                        .toList()),
                        String.join(", ", dependencies.getOrDefault(each.name(), Set.of())),
                        each.origin().place());
            }
            return grid.toString();
        });
    }

    /** Adds a migration until the shell ends, in place of any of the same name. */
    public void define(MigrationBuilder builder) {
        show(() -> {
            Migration migration = builder.build();
            defined.put(migration.name(), migration);
            close();
            return "Defined '%s'. Try preview(\"%1$s\").\n".formatted(migration.name());
        });
    }

    public void preview(String migration, int rows) {
        show(() -> Views.preview(decant().preview(migration, rows)));
    }

    /** Takes the legacy key, or the parts of a composite one. */
    public void explain(String migration, Object... key) {
        show(() -> Views.explain(decant().explain(migration, key.length == 1 ? key[0] : List.of(key))));
    }

    public void check(String... only) {
        show(() -> new CheckReport(decant().check(List.of(only))).text());
    }

    public void run(String... only) {
        show(() -> {
            try (Progress progress = new Progress(out, false)) {
                return new RunReport(decant().run(new RunOptions().only(only).listener(progress)), false).text();
            }
        });
    }

    public void exec(String statements, boolean dryRun) {
        show(() -> {
            Changes changes = new Changes(Changes.USUALLY_SHOWN);
            RunOptions options = dryRun ? new RunOptions().dryRun(true).changes(changes) : new RunOptions();
            try (Decant own = project().with(statements).open()) {
                return changes.before(new RunReport(own.run(options), dryRun, "exec --rejects"))
                        .text();
            }
        });
    }

    public void verify(String... only) {
        show(() -> new VerifyReport(decant().verify(new VerifyOptions(new RunOptions().only(only)))).text());
    }

    public void status() {
        show(() -> new StatusReport(decant().status(), decant().following(), 3).text());
    }

    public void rejects(String... only) {
        show(() -> {
            RejectGroups groups = new RejectGroups();
            decant().rejects(List.of(only), groups);
            return groups.text();
        });
    }

    private String switchTo(Supplier<Project> next) {
        close();
        defined.clear();
        project = null;
        loader = next;
        Project opened = project();
        return "Opened %s, with %s. Type help() for what you can do.\n"
                .formatted(opened.folder(), Format.count(opened.migrations().size(), "migration"));
    }

    private Project project() {
        if (loader == null) {
            throw new Mistake("no project is open. Type open(\"folder\").");
        }
        Project now = project == null ? loader.get() : project.current();
        if (!now.equals(project)) {
            close();
            project = now;
        }
        return now;
    }

    private void close() {
        if (engine != null) {
            engine.close();
            engine = null;
        }
    }

    private void show(Supplier<String> text) {
        try {
            out.print(text.get());
        } catch (DecantException e) {
            out.println("error: " + Format.message(BaseCommand.explain(e)));
        }
        out.flush();
    }
}
