package decant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import decant.mapping.Script;
import decant.report.Format;
import decant.script.compile.Layer;
import decant.value.Names;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line. */
@Command(
        name = "decant",
        version = "Decant 0.1.0",
        mixinStandardHelpOptions = true,
        synopsisSubcommandLabel = "[COMMAND] [DIR or SCRIPT] [OPTIONS]",
        description = "Moves a legacy database into a new schema. Without a command, it runs the project.",
        footer =
                "%nCOMMAND --help lists a command's options.%nExit codes: 0 done; 1 failed; 2 a mistake in the call or a"
                        + " script; 3 too many rejects, or differences; 4 another run holds the lock.")
public final class Main {
    private static final List<String> HELP = List.of("help", "-h", "--help", "-V", "--version");

    private Main() {}

    /** Runs a command on a project, and exits with its code. */
    public static void main(String... arguments) {
        String classes = System.getProperty("decant.classes");
        System.exit(classes == null ? inProcess(arguments, null, null) : archived(arguments, Path.of(classes)));
    }

    /** The same for a driver that JBang starts with {@code //CDS}. */
    public static void drive(String[] arguments, Class<?> driver) {
        System.exit(
                archived(arguments, Path.of(Layer.locationOf(driver).toString().replaceFirst("\\.jar$", ".jsa"))));
    }

    /** The same for a standalone script, whose {@code main} calls this. */
    public static void run(String[] arguments, Script script) {
        System.exit(inProcess(arguments, script, null));
    }

    /** Runs a command as the driver of a Spark application, and gives its exit code. */
    public static int on(Cluster cluster, String[] arguments) {
        return inProcess(arguments, null, cluster);
    }

    static int execute(List<String> given, @Nullable Script script, Shell shell) {
        return execute(given, script, null, shell);
    }

    private static int execute(List<String> given, @Nullable Script script, @Nullable Cluster cluster, Shell shell) {
        Map<String, Supplier<BaseCommand>> commands = new LinkedHashMap<>();
        commands.put("run", () -> new RunCommand(shell, script, cluster));
        commands.put("check", () -> new CheckCommand(shell, script));
        commands.put("status", () -> new StatusCommand(shell, script));
        commands.put("rejects", () -> new RejectsCommand(shell, script));
        commands.put("verify", () -> new VerifyCommand(shell, script));
        commands.put("follow", () -> new FollowCommand(shell, script));
        commands.put("cutover", () -> new CutoverCommand(shell, script));
        commands.put("rollback", () -> new RollbackCommand(shell, script));
        commands.put("exec", () -> new ExecCommand(shell));
        commands.put("copy", () -> new CopyCommand(shell));
        commands.put("explore", () -> new ExploreCommand(shell));
        commands.put("console", () -> new ConsoleCommand(shell));
        commands.put("init", () -> new InitCommand(shell));
        commands.put("completion", () -> new CompletionCommand(shell, () -> withAll(commands)));

        List<String> arguments = new ArrayList<>(given);
        String first = arguments.isEmpty() ? "" : arguments.get(0);
        CommandLine line = HELP.contains(first) ? withAll(commands) : new CommandLine(new Main());
        if (HELP.contains(first)) {
            if (arguments.remove("help")) {
                arguments.add("--help");
            }
        } else {
            // Reading a command's options takes time, so only the one that is called is built.
            if (!commands.containsKey(first)) {
                if (first.matches("[a-z]+") && !Files.exists(shell.folder().resolve(first))) {
                    shell.err()
                            .println("error: there is no command or project '%s'. %s"
                                    .formatted(first, Names.suggest(first, commands.keySet())));
                    return Exit.MISTAKE;
                }
                arguments.add(0, "run");
            }
            line.addSubcommand(
                    arguments.get(0),
                    Objects.requireNonNull(commands.get(arguments.get(0))).get());
        }
        int code = line.setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setOut(new PrintWriter(shell.out(), true, UTF_8))
                .setErr(new PrintWriter(shell.err(), true, UTF_8))
                .setParameterExceptionHandler((e, all) -> refuse(e, shell))
                .execute(arguments.toArray(String[]::new));
        shell.out().flush();
        return code;
    }

    private static CommandLine withAll(Map<String, Supplier<BaseCommand>> commands) {
        CommandLine line = new CommandLine(new Main());
        commands.forEach((name, command) -> line.addSubcommand(name, command.get()));
        return line;
    }

    private static int archived(String[] arguments, Path classes) {
        ClassArchive archive = new ClassArchive(classes);
        int code = inProcess(arguments, null, null);
        archive.review(opensProject(arguments) && Exit.finished(code));
        return code;
    }

    private static int inProcess(String[] arguments, @Nullable Script script, @Nullable Cluster cluster) {
        Locale.setDefault(Locale.ROOT);
        if (opensProject(arguments)) {
            WarmUp.start();
        }
        // Left to itself, picocli starts Groovy and looks up converters that no option here needs.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        Shell shell = Shell.ofProcess();
        // What a script prints is no result, and must not get into the JSON.
        System.setOut(shell.err());
        System.setErr(shell.err());
        return execute(List.of(arguments), script, cluster, shell);
    }

    private static boolean opensProject(String[] arguments) {
        return Stream.of(arguments)
                .noneMatch(argument -> List.of("init", "completion").contains(argument) || HELP.contains(argument));
    }

    private static int refuse(CommandLine.ParameterException e, Shell shell) {
        shell.err().println("error: " + Format.message(String.valueOf(e.getMessage())));
        CommandLine.UnmatchedArgumentException.printSuggestions(e, shell.err());
        shell.err()
                .println("The command comes first. See: "
                        + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
        return Exit.MISTAKE;
    }
}
