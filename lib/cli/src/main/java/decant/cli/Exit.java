package decant.cli;

import decant.run.LockHeld;
import decant.run.RunResult;
import decant.run.TableResult;
import decant.value.Mistake;
import java.util.List;

/** The exit codes, and which outcome earns which. */
public final class Exit {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int MISTAKE = 2;
    static final int UNCLEAN = 3;
    static final int LOCKED = 4;

    private static final List<Integer> WORST_FIRST = List.of(MISTAKE, LOCKED, FAILED, UNCLEAN);

    private Exit() {}

    /** Whether the command got to its end, whatever it found. */
    public static boolean finished(int code) {
        return code == DONE || code == UNCLEAN;
    }

    static int of(Throwable thrown) {
        if (thrown instanceof Mistake) {
            return MISTAKE;
        }
        return thrown instanceof LockHeld ? LOCKED : FAILED;
    }

    /** @param stopped whether a signal ended the run, which is no failure */
    static int of(RunResult result, boolean stopped) {
        List<Integer> codes = result.tables().stream().map(Exit::of).toList();
        int worst = WORST_FIRST.stream().filter(codes::contains).findFirst().orElse(result.succeeded() ? DONE : FAILED);
        boolean failed = result.tables().stream().anyMatch(table -> table.state() == TableResult.State.FAILED);
        return stopped && !failed ? DONE : worst;
    }

    /** A table that was blocked or stopped adds nothing: the one that caused it decides. */
    private static int of(TableResult table) {
        if (table.state() == TableResult.State.FAILED) {
            return table.problem() == null ? FAILED : of(table.problem());
        }
        return table.state() == TableResult.State.ROLLED_BACK || table.tooManyRejects() ? UNCLEAN : DONE;
    }
}
