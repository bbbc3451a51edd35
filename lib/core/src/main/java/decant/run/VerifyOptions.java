package decant.run;

import java.util.function.Consumer;

/** How to verify. Set it up on one thread, before the verification. */
public final class VerifyOptions {
    private final RunOptions run;
    private boolean allowTargetEdits;
    private boolean repair;

    private Consumer<Difference> differences = difference -> {};

    public VerifyOptions() {
        this(new RunOptions());
    }

    /** Takes the choice of migrations, workers, batch size, rate, tolerance, stop and listener from {@code run}. */
    public VerifyOptions(RunOptions run) {
        this.run = run;
    }

    /** Accepts the rows that the new application has added, edited or deleted. */
    public VerifyOptions allowTargetEdits(boolean on) {
        allowTargetEdits = on;
        return this;
    }

    /** Rewrites the rows that differ. It deletes only under {@code mode echo}, and never the application's own. */
    public VerifyOptions repair(boolean on) {
        repair = on;
        return this;
    }

    public boolean repairs() {
        return repair;
    }

    /** Is told every difference as it is found, one at a time. */
    public VerifyOptions onDifference(Consumer<Difference> differences) {
        this.differences = differences;
        return this;
    }

    public RunOptions run() {
        return run;
    }

    public boolean allowsTargetEdits() {
        return allowTargetEdits;
    }

    public Consumer<Difference> onDifference() {
        return differences;
    }
}
