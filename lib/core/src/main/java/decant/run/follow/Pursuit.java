package decant.run.follow;

import decant.run.RunOptions;
import decant.run.RunResult;
import decant.run.TableResult;
import decant.run.check.Checks;
import decant.run.command.Refresher;
import decant.run.command.Run;
import decant.run.ledger.Desk;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.run.schema.Deferral;
import decant.run.write.Tally;
import decant.value.DecantException;
import decant.value.Mistake;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The steps that follow and cutover are made of, for as long as the plans hold and no connection is lost. */
final class Pursuit implements AutoCloseable {
    final Plans plans;
    final Methods methods;
    final List<Trail> trails = new ArrayList<>();
    final Applier applier;

    private final Supplier<Plans> fresh;
    private final RunOptions options;
    private final Locks locks;
    private final Map<String, Desk> desks = new HashMap<>();

    /** @param tallies count what the logs bring */
    Pursuit(Supplier<Plans> fresh, RunOptions options, Locks locks, Function<String, Tally> tallies) {
        if (options.partial() || options.isDryRun()) {
            throw new Mistake("only whole migrations can be followed: no limit, slice, keys or dry run.");
        }
        this.fresh = fresh;
        this.plans = fresh.get();
        this.options = options;
        this.locks = locks;
        this.methods = new Methods(plans, options.chosen());
        List<Plan> logged = new ArrayList<>(methods.all);
        logged.removeAll(methods.polled);
        this.applier = new Applier(new Refresher(plans), logged, options, tallies);
        for (Plan plan : logged) {
            Checks.pass(plan, plans, desk(plan).books);
            desk(plan).write(transaction -> {
                desk(plan).books.enter(transaction.ledger(), List.of(), false);
                transaction.ledger().open(List.of(plan.name));
            });
        }
        methods.loggedByDatabase.forEach(
                (database, alike) -> trails.add(new Trail(plans, database, alike, this::desk)));
        trails.stream().map(Trail::resume).filter(Objects::nonNull).forEach(options.listener()::noticed);
    }

    Desk desk(Plan plan) {
        return desks.computeIfAbsent(plan.migration.targetDatabase(), database -> new Desk(plans, database));
    }

    boolean isStale() {
        return trails.stream().anyMatch(trail -> !trail.stale.isEmpty());
    }

    /**
     * Runs the stale migrations and the polled ones over the bulk path.
     *
     * @param full whether the polled ones read every row too
     * @return false if it was asked to stop
     */
    boolean pass(boolean full) {
        List<String> names = Stream.concat(
                        methods.polled.stream(), trails.stream().flatMap(trail -> trail.stale.stream()))
                .map(plan -> plan.name)
                .toList();
        if (names.isEmpty()) {
            return true;
        }
        trails.forEach(Trail::save);
        // A server drops a reader that takes nothing for long.
        trails.stream().filter(trail -> !trail.stale.isEmpty()).forEach(Trail::close);
        RunOptions some = options.copy().only(names).full(full || isStale());
        RunResult result = locks.lend(() -> Run.execute(Deferral.recover(fresh.get(), some), some));
        for (TableResult table : result.tables()) {
            DecantException problem = table.problem();
            if (table.state() == TableResult.State.FAILED && problem != null) {
                options.listener().noticed("'" + table.migration() + "' has failed.");
                throw problem;
            }
        }
        if (result.tables().stream().anyMatch(table -> table.state() != TableResult.State.DONE)) {
            if (options.stopping()) {
                return false;
            }
            throw new DecantException("a pass did not finish, so nothing can follow it. See why with: run");
        }
        trails.forEach(trail -> trail.stale.clear());
        trails.forEach(Trail::save);
        applier.oweRetries();
        return true;
    }

    /** Applies all that the logs hold by now, and gives the number of changes. */
    long drain() {
        long changes = 0;
        for (Trail trail : trails) {
            BooleanSupplier reached = trail.mark();
            while (!reached.getAsBoolean()) {
                if (options.stopping()) {
                    throw new DecantException("it was stopped before the end of the log. Run it again.");
                }
                changes += trail.advance(applier::apply).changes();
                trail.save();
            }
        }
        return changes;
    }

    @Override
    public void close() {
        trails.forEach(Trail::close);
    }
}
