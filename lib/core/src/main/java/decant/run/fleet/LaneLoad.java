package decant.run.fleet;

import decant.run.Lane;
import decant.run.RunOptions;
import decant.run.ledger.Desk;
import decant.run.load.Bookmark;
import decant.run.load.Loader;
import decant.run.load.Pump;
import decant.run.plan.Order;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.run.read.RangeScan;
import decant.run.work.Crew;
import decant.run.work.Retry;
import decant.run.write.Tally;
import decant.store.KeyRange;
import decant.store.Transaction;
import decant.value.Key;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Loads one lane, in a process other than the run's. A batch is written only if the lane's progress is still what this
 * task last saw, so of two tasks on one lane the slower skips ahead, and one that its run has given up stops.
 */
public final class LaneLoad implements Bookmark {
    private final Lane lane;
    private final Plan plan;
    private final Desk desk;
    private final Crew crew;
    private final Loader loader;
    private LaneProgress committed = LaneProgress.START;
    private LaneProgress written = LaneProgress.START;

    private static final class Overtaken extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private LaneLoad(Plans plans, Lane lane, Crew crew) {
        this.lane = lane;
        this.crew = crew;
        Order order = plans.prepare(List.of(plans.migration(lane.migration())), crew);
        this.plan = plans.get(lane.migration());
        this.desk = new Desk(plans, order, plan.migration.targetDatabase());
        desk.join(lane.epoch(), Precedence.firstRun(desk, plan) > 0);
        Tally unread = new Tally(plan.name);
        this.loader = new Loader(desk, plan, name -> unread, () -> committed = written);
        loader.start(Loader.Purpose.PASS, this);
    }

    /** Returns once the lane is done, or no longer wanted. */
    public static void execute(Plans plans, Lane lane) {
        RunOptions options = new RunOptions().workers(1);
        if (lane.batchSize() > 0) {
            options.batchSize(lane.batchSize());
        }
        if (lane.maxRate() > 0) {
            options.maxRate(lane.maxRate());
        }
        try (Crew crew = new Crew(options)) {
            LaneLoad load = new LaneLoad(plans, lane, crew);
            while (Retry.patiently(load::nextRange, error -> true)) {
                // The progress is read afresh for each range.
            }
        }
    }

    @Override
    public void hold(Transaction transaction) {
        transaction.ledger().seize(desk.books.account(lane.account()));
        if (!committed.equals(progress(transaction))) {
            throw new Overtaken();
        }
    }

    @Override
    public void move(Transaction transaction, Key last, Consumer<Tally> count, boolean changed) {
        Tally tally = tally();
        count.accept(tally);
        written = new LaneProgress(committed.range(), last, tally.counts());
        written.write(transaction.ledger(), desk.books, lane);
    }

    /** Says whether there may be more to do. */
    private boolean nextRange() {
        LaneProgress found = desk.read(this::progress);
        if (found == null || found.range() == lane.ranges().size()) {
            return false;
        }
        committed = found;
        written = found;
        KeyRange range = lane.ranges().get(found.range()).keys();
        KeyRange rest = found.after() == null ? range : new KeyRange(found.after(), range.upTo());
        loader.resume(lane.refreshes(), lane.unseen());
        try {
            new Pump(crew, plan, desk.books, new RangeScan(plan.feed, rest, crew.options), loader).run();
            desk.write(this::endRange);
        } catch (Overtaken e) {
            // The other task's progress is taken up next.
        }
        return true;
    }

    private void endRange(Transaction transaction) {
        desk.share(transaction, plan.name);
        hold(transaction);
        Tally tally = tally();
        if (committed.range() + 1 == lane.ranges().size()) {
            tally.noteUnmapped(plan.feed);
        }
        new LaneProgress(committed.range() + 1, null, tally.counts()).write(transaction.ledger(), desk.books, lane);
    }

    private Tally tally() {
        Tally tally = new Tally(plan.name);
        tally.add(committed.counts());
        return tally;
    }

    private @Nullable LaneProgress progress(Transaction transaction) {
        return LaneProgress.read(transaction.ledger(), desk.books, lane);
    }
}
