package decant.run;

import decant.mapping.Migration;
import decant.value.Mistake;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How to run. The defaults migrate everything. Set it up on one thread, before the run. */
public final class RunOptions implements Cloneable {
    private List<String> only = List.of();
    private int workers = Math.max(4, Math.min(8, Runtime.getRuntime().availableProcessors()));
    private int workersNearby = Math.min(workers, Runtime.getRuntime().availableProcessors() + 1);
    private int batchSize;
    private long limit = Long.MAX_VALUE;
    private long maxRate;
    private boolean dryRun;
    private boolean strict;
    private boolean failFast;
    private boolean full;
    private boolean force;
    private boolean deferConstraints;

    private @Nullable Long maxRejects;

    private @Nullable String since;

    private @Nullable String until;

    private @Nullable List<?> keys;

    private @Nullable Consumer<Change> changes;

    private @Nullable Fleet fleet;

    private BooleanSupplier stop = () -> false;
    private Listener listener = new Listener() {};

    /** These migrations alone. Those that they refer to must have run before. */
    public RunOptions only(Collection<String> migrations) {
        only = List.copyOf(migrations);
        return this;
    }

    public RunOptions only(String... migrations) {
        return only(List.of(migrations));
    }

    public RunOptions workers(int count) {
        workers = (int) within("workers", count, 1, 64);
        workersNearby = workers;
        return this;
    }

    /** The most rows in a batch. By default batches grow to suit the rows; they are always bounded in bytes. */
    public RunOptions batchSize(int rows) {
        batchSize = (int) within("batch size", rows, 1, 1_000_000);
        return this;
    }

    /** Reads at most so many rows of each table. */
    public RunOptions limit(long rows) {
        limit = within("limit", rows, 1, Long.MAX_VALUE);
        return this;
    }

    /** Reads at most so many rows a second, over all tables. */
    public RunOptions maxRate(long rowsPerSecond) {
        maxRate = within("rate", rowsPerSecond, 1, Long.MAX_VALUE);
        return this;
    }

    /** Does everything but the hooks in one transaction, and rolls it back. */
    public RunOptions dryRun(boolean on) {
        dryRun = on;
        return this;
    }

    /** A table with more rejects than tolerated is rolled back whole. */
    public RunOptions strict(boolean on) {
        strict = on;
        return this;
    }

    /** Stops the run at the first failed table, or the first reject that is not tolerated. */
    public RunOptions failFast(boolean on) {
        failFast = on;
        return this;
    }

    /** Reads every row, whatever {@code since} says. */
    public RunOptions full(boolean on) {
        full = on;
        return this;
    }

    /** Goes on although the source or the target looks like another one, or echo would delete too much. */
    public RunOptions force(boolean on) {
        force = on;
        return this;
    }

    /** Drops the foreign keys and plain indexes of empty target tables, and rebuilds them after the load. */
    public RunOptions deferConstraints(boolean on) {
        deferConstraints = on;
        return this;
    }

    /** Overrides what each script tolerates. */
    public RunOptions maxRejects(long rejects) {
        maxRejects = within("number of rejects", rejects, 0, Long.MAX_VALUE);
        return this;
    }

    /** Only rows whose {@code since} column is at or after one time or id, and before another. Null leaves an end open. */
    public RunOptions slice(@Nullable String since, @Nullable String until) {
        this.since = since;
        this.until = until;
        return this;
    }

    /**
     * Only these rows of the one migration chosen. A composite key is a list, or text with commas between its parts.
     * Text is converted to the key's type.
     */
    public RunOptions keys(Collection<?> keys) {
        this.keys = new ArrayList<>(keys);
        return this;
    }

    /** Asked between batches, on any thread. Once it says true, batches under way commit and the run returns. */
    public RunOptions stopWhen(BooleanSupplier stop) {
        this.stop = stop;
        return this;
    }

    /** Has other processes load each full pass over a table that can be split. */
    public RunOptions fleet(Fleet fleet) {
        this.fleet = fleet;
        return this;
    }

    public RunOptions listener(Listener listener) {
        this.listener = listener;
        return this;
    }

    /** Is told, on any thread, of each row that a statement inserts, updates or deletes. */
    public RunOptions changes(Consumer<Change> each) {
        changes = each;
        return this;
    }

    public RunOptions copy() {
        try {
            return (RunOptions) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** The most connections that the run's own process has to a database: two for each worker, and the lock's. */
    public int mostConnections() {
        return 2 * workers + 1;
    }

    public boolean sliced() {
        return since != null || until != null;
    }

    /** Whether the run sees only some rows, and so may neither move a position nor conclude that a row has gone. */
    public boolean partial() {
        return sliced() || keys != null || limit != Long.MAX_VALUE;
    }

    public List<String> chosen() {
        return only;
    }

    public int workers() {
        return workers;
    }

    /** How many of them one table gets where they seldom wait for its target, and more would crowd the processors. */
    public int workersNearby() {
        return workersNearby;
    }

    public int batchSize() {
        return batchSize;
    }

    public long limit() {
        return limit;
    }

    public long maxRate() {
        return maxRate;
    }

    public boolean isDryRun() {
        return dryRun;
    }

    public boolean isStrict() {
        return strict;
    }

    public boolean failsFast() {
        return failFast;
    }

    public boolean isFull() {
        return full;
    }

    public boolean isForced() {
        return force;
    }

    public boolean defersConstraints() {
        return deferConstraints;
    }

    public @Nullable String since() {
        return since;
    }

    public @Nullable String until() {
        return until;
    }

    public @Nullable List<?> keys() {
        return keys;
    }

    public @Nullable Consumer<Change> changes() {
        return changes;
    }

    public @Nullable Fleet fleet() {
        return fleet;
    }

    public Listener listener() {
        return listener;
    }

    public boolean stopping() {
        return stop.getAsBoolean();
    }

    /** How many rejects the migration may have. */
    public long tolerated(Migration migration) {
        return maxRejects != null ? maxRejects : migration.policy().toleratedRejects();
    }

    private static long within(String what, long value, long least, long most) {
        if (value < least || value > most) {
            throw new Mistake("the %s must be %s, not %d."
                    .formatted(what, most == Long.MAX_VALUE ? least + " or more" : least + " to " + most, value));
        }
        return value;
    }
}
