package decant.run.command;

import static java.util.Objects.requireNonNull;

import decant.mapping.Migration;
import decant.run.RunOptions;
import decant.run.TableResult;
import decant.run.write.Tally;
import decant.value.DecantException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How each migration of a run stands. Thread-safe. */
final class Outcomes {
    private final RunOptions options;
    private final Map<String, Standing> standings = new LinkedHashMap<>();

    private static final class Standing {
        final Migration migration;
        final Tally tally;
        TableResult.State state = TableResult.State.DONE;

        @Nullable
        DecantException problem;

        Duration elapsed = Duration.ZERO;
        boolean announced;

        Standing(Migration migration) {
            this.migration = migration;
            this.tally = new Tally(migration.name());
        }
    }

    /** @param migrations in dependency order */
    Outcomes(RunOptions options, List<Migration> migrations) {
        this.options = options;
        migrations.forEach(migration -> standings.put(migration.name(), new Standing(migration)));
    }

    /** Null if it is not part of the run. */
    @Nullable
    Tally tally(String name) {
        Standing standing = standings.get(name);
        return standing == null ? null : standing.tally;
    }

    /** Whether nothing has gone wrong with it, which is so of a migration outside the run. */
    synchronized boolean isSound(String name) {
        Standing standing = standings.get(name);
        return standing == null || standing.state == TableResult.State.DONE;
    }

    /** Only the first word on a migration counts. */
    synchronized void end(String name, TableResult.State state, @Nullable DecantException problem) {
        Standing standing = standings.get(name);
        if (standing != null && standing.state == TableResult.State.DONE) {
            standing.state = state;
            standing.problem = problem;
        }
    }

    synchronized void spent(String name, Duration time) {
        Standing standing = requireNonNull(standings.get(name));
        standing.elapsed = standing.elapsed.plus(time);
    }

    synchronized TableResult result(String name) {
        Standing standing = requireNonNull(standings.get(name));
        long tolerated = options.tolerated(standing.migration);
        return standing.tally.result(standing.state, tolerated, standing.elapsed, standing.problem);
    }

    List<TableResult> results() {
        return names().stream().map(this::result).toList();
    }

    boolean isAnnounced(String name) {
        return requireNonNull(standings.get(name)).announced;
    }

    void announce(String name) {
        requireNonNull(standings.get(name)).announced = true;
        options.listener().finished(result(name));
    }

    Set<String> names() {
        return standings.keySet();
    }
}
