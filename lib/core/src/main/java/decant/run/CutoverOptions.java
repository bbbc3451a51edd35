package decant.run;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How to cut over. Set it up on one thread, beforehand. */
public final class CutoverOptions {
    private final RunOptions run;
    private boolean allowTargetEdits;
    private Duration quiet = Duration.ofSeconds(1);

    private @Nullable Path backup;

    /** Takes the choice of migrations, workers, tolerance, stop and listener from {@code run}; full verifies all rows. */
    public CutoverOptions(RunOptions run) {
        this.run = run;
    }

    /** Accepts the rows that the new application has added, edited or deleted. */
    public CutoverOptions allowTargetEdits(boolean on) {
        allowTargetEdits = on;
        return this;
    }

    /** The least time for which the source must stand still. */
    public CutoverOptions quiet(Duration time) {
        quiet = time;
        return this;
    }

    /** A folder for a compressed dump of each source. */
    public CutoverOptions backup(@Nullable Path folder) {
        backup = folder;
        return this;
    }

    public RunOptions run() {
        return run;
    }

    public boolean allowsTargetEdits() {
        return allowTargetEdits;
    }

    public Duration quiet() {
        return quiet;
    }

    public @Nullable Path backup() {
        return backup;
    }
}
