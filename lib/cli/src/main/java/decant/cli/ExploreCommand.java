package decant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import decant.value.DecantException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.jshell.tool.JavaShellToolBuilder;
import picocli.CommandLine.Command;

/** Starts JShell in the driver's own process, which takes half the time that JBang needs for {@code explore.jsh}. */
@Command(description = "Opens a project in JShell.", footer = "%nExample: decant explore shop --env production")
final class ExploreCommand extends ProjectCommand {
    ExploreCommand(Shell shell) {
        super(shell, null);
    }

    @Override
    int execute() {
        // What is typed prints results, unlike a script.
        System.setOut(new PrintStream(shell.out(), true, UTF_8));
        ShellWords.open(this::load);
        try (InputStream script = requireNonNull(ExploreCommand.class.getResourceAsStream("/explore.jsh"))) {
            Path imports = Files.createTempFile("decant", ".jsh");
            imports.toFile().deleteOnExit();
            Files.write(
                    imports,
                    new String(script.readAllBytes(), UTF_8)
                            .lines()
                            .filter(line -> line.startsWith("import "))
                            .toList());
            return JavaShellToolBuilder.builder()
                    .start(
                            "--execution=local",
                            "--class-path=" + System.getProperty("java.class.path"),
                            "--startup=DEFAULT",
                            "--startup=" + imports);
        } catch (Exception e) {
            throw new DecantException("JShell cannot be started: " + e + ". It needs a JDK.", e);
        }
    }
}
