package decant.run.fleet;

import static java.util.Objects.requireNonNull;

import decant.run.Counts;
import decant.run.Fleet;
import decant.run.Lane;
import decant.run.RunOptions;
import decant.run.ledger.Books;
import decant.run.ledger.Desk;
import decant.run.ledger.Recovery;
import decant.run.load.Loader;
import decant.run.map.Item;
import decant.run.plan.Plan;
import decant.run.read.RangeScan;
import decant.run.read.Scan;
import decant.run.work.Crew;
import decant.run.write.Tally;
import decant.store.KeyRange;
import decant.store.Ledger;
import decant.store.Transaction;
import decant.value.DecantException;
import decant.value.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The run's side of a pass that a {@link Fleet} loads: it deals out the key ranges, and watches the ledger. */
public final class Dispatch {
    private static final int RANGES_PER_LANE = 4;
    private static final int FEWEST_ROWS = 100;
    private static final int MOST_ROWS = 5_000_000;
    private static final int POLL_MILLIS = 500;

    private final Desk desk;
    private final Plan plan;
    private final Crew crew;
    private final Recovery recovery;

    public Dispatch(Desk desk, Plan plan, Crew crew, Recovery recovery) {
        this.desk = desk;
        this.plan = plan;
        this.crew = crew;
        this.recovery = recovery;
    }

    /** Why its ranges cannot be loaded side by side; null if they can. */
    public static @Nullable String obstacle(Plan plan, Loader loader) {
        if (!plan.feed.paged || plan.direct || plan.isStatement()) {
            return "it is a statement, or its source cannot be read in ranges of a key";
        }
        if (!loader.isParallel() || plan.adopts()) {
            return "its target has one writer, or its rows depend on each other";
        }
        return Precedence.canSettle(plan) ? null : "it writes to a unique index on an expression or a condition";
    }

    /**
     * Adds what the lanes have done to the tally, and says whether they reached the end.
     *
     * @param progressed is told the counts so far, now and then
     */
    public boolean load(Fleet fleet, Loader loader, Tally tally, Consumer<Counts> progressed) {
        Map<String, @Nullable Key> facts = new HashMap<>();
        Books.ALL_POSITIONS.forEach(name -> facts.put(name, null));
        facts.put(Books.UNSETTLED, Precedence.unsettled(desk, plan));
        recovery.run(() -> desk.record(plan.name, facts));
        // One migration at a time has the fleet, and so its connections.
        synchronized (fleet) {
            List<Lane> lanes = recovery.get(() -> deal(fleet.width(), loader));
            recovery.run(() -> desk.write(transaction -> open(transaction, lanes)));
            try {
                CompletableFuture<Void> loading = fleet.start(lanes);
                while (!loading.isDone() && !crew.stopping()) {
                    Crew.join(loading.copy().completeOnTimeout(null, POLL_MILLIS, TimeUnit.MILLISECONDS));
                    progressed.accept(recovery.get(() -> desk.read(look -> sum(progress(look, lanes)))));
                }
                if (loading.isDone()) {
                    Crew.join(loading);
                }
            } catch (DecantException e) {
                close(lanes, tally);
                throw e;
            }
            return close(lanes, tally);
        }
    }

    /** Ranges are dealt round, so that a costly stretch of keys does not fall to one lane. */
    private List<Lane> deal(int width, Loader loader) {
        List<Lane.Range> ranges = new ArrayList<>();
        long expected = plan.feed.select.table().estimatedRows();
        try (Scan scan = new RangeScan(plan.feed, KeyRange.ALL, crew.options)) {
            for (long passed = 0; !scan.ended(); ) {
                long even = Math.max(expected, passed) / ((long) width * RANGES_PER_LANE);
                int rows = (int) Math.min(MOST_ROWS, Math.max(FEWEST_ROWS, even));
                ranges.add(Lane.Range.of(
                        requireNonNull(requireNonNull(scan.next(rows, 0)).range())));
                passed += rows;
            }
        }
        int count = Math.min(width, ranges.size());
        RunOptions options = crew.options;
        return IntStream.range(0, count)
                .mapToObj(number -> new Lane(
                        plan.name,
                        number,
                        IntStream.iterate(number, i -> i < ranges.size(), i -> i + count)
                                .mapToObj(ranges::get)
                                .toList(),
                        desk.epoch(),
                        loader.stamp(),
                        loader.isUnseen(),
                        options.batchSize(),
                        options.maxRate() == 0 ? 0 : Math.max(1, options.maxRate() / count)))
                .toList();
    }

    private void open(Transaction transaction, List<Lane> lanes) {
        Ledger ledger = transaction.ledger();
        ledger.open(lanes.stream().map(Lane::account).toList());
        desk.share(transaction, plan.name);
        desk.books.read(ledger);
        for (Lane lane : lanes) {
            desk.books.forget(ledger, lane.account());
            LaneProgress.START.write(ledger, desk.books, lane);
        }
    }

    /** Waits for the batches under way, and shuts out every task that is still running. */
    private boolean close(List<Lane> lanes, Tally tally) {
        List<LaneProgress> last = recovery.get(() -> desk.write(true, transaction -> {
            desk.share(transaction, plan.name);
            lanes.forEach(lane -> transaction.ledger().seize(desk.books.account(lane.account())));
            List<LaneProgress> found = progress(transaction, lanes);
            desk.books.read(transaction.ledger());
            lanes.forEach(lane -> desk.books.forget(transaction.ledger(), lane.account()));
            return found;
        }));
        tally.add(sum(last));
        if (tally.of(Item.Outcome.REJECTED) > 0) {
            desk.pageNotes(
                    plan.name,
                    page -> page.forEach((key, note) -> {
                        if (note.kind().isReject()) {
                            tally.reason(plan.feed, key, note);
                        }
                    }));
        }
        return lanes.stream()
                .allMatch(
                        lane -> last.get(lane.number()).range() == lane.ranges().size());
    }

    private List<LaneProgress> progress(Transaction transaction, List<Lane> lanes) {
        return lanes.stream()
                .map(lane -> Objects.requireNonNullElse(
                        LaneProgress.read(transaction.ledger(), desk.books, lane), LaneProgress.START))
                .toList();
    }

    private Counts sum(List<LaneProgress> lanes) {
        Tally all = new Tally(plan.name);
        lanes.forEach(lane -> all.add(lane.counts()));
        return all.counts();
    }
}
