package decant.run.verify;

import decant.mapping.Migration;
import decant.run.Counts;
import decant.run.Difference;
import decant.run.Verdict;
import decant.run.VerifyOptions;
import decant.run.ledger.Desk;
import decant.run.load.Pump;
import decant.run.load.Sweep;
import decant.run.map.Item;
import decant.run.map.Mapped;
import decant.run.plan.Plan;
import decant.run.read.Feed;
import decant.run.read.RangeScan;
import decant.run.read.StreamScan;
import decant.run.statement.Pairing;
import decant.run.statement.Snapshot;
import decant.run.statement.Surplus;
import decant.run.work.Crew;
import decant.run.work.Retry;
import decant.run.write.Echo;
import decant.run.write.KeyCaching;
import decant.run.write.Refresh;
import decant.run.write.Tally;
import decant.store.KeyRange;
import decant.value.Chunks;
import decant.value.DecantException;
import decant.value.Key;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Verifies one migration, mends it if asked, and keeps the score. Thread-safe. */
final class Audit implements Pump.Handler {
    private static final int MOST_KEPT = 100;
    private static final int MOST_UNPROVED = 100_000;

    final Plan plan;
    final Desk desk;
    private final Crew crew;
    private final VerifyOptions options;
    private final Reliance reliance;
    private final @Nullable Desk repairs;
    private final Map<Difference.Kind, Long> differing = new EnumMap<>(Difference.Kind.class);
    private final List<Difference> first = new ArrayList<>();
    private final Map<String, Long> present = new HashMap<>();
    private final List<Key> unproved = new ArrayList<>();
    /** Set while the verification can still spare a cutover some work. */
    private @Nullable Proof proof;

    private boolean presentKnown = true;
    private long read;
    private long withEntry;
    private long rejected;
    private long accepted;
    private long repaired;
    private Duration elapsed = Duration.ZERO;

    /** @param repairs where to write; null if nothing is to be mended */
    Audit(Desk desk, Plan plan, Crew crew, VerifyOptions options, Reliance reliance, @Nullable Desk repairs) {
        this.reliance = reliance;
        this.desk = desk;
        this.plan = plan;
        this.crew = crew;
        this.options = options;
        this.repairs = repairs;
    }

    void run() {
        long start = System.nanoTime();
        Feed feed = plan.feed;
        Proof journal = new Proof(desk, plan);
        if (reliance.rechecked().contains(plan.name)) {
            journal.unproved(keys ->
                    crew.forEach(Chunks.of(keys, 1000), some -> examine(new Refresh(desk, plan).read(some))));
            elapsed = Duration.ofNanos(System.nanoTime() - start);
            return;
        }
        proof = journal.begin() ? journal : null;
        options.run().listener().started(plan.name, feed.select.table().estimatedRows());
        KeyCaching.preload(desk, plan, feed.select.table().estimatedRows(), crew);
        Sweep sweep = new Sweep(desk, plan, crew);
        long known = plan.direct ? 0 : sweep.known();
        new Pump(
                        crew,
                        plan,
                        desk.books,
                        feed.paged
                                ? new RangeScan(feed, KeyRange.ALL, options.run())
                                : new StreamScan(feed, feed.select, 0),
                        this)
                .run();
        desk.cached.add(plan.name);
        if (known > withEntry && !crew.stopping()) {
            sweep.findGone(keys -> examine(keys.stream().map(Mapped::gone).toList()));
        }
        Pairing pairing = Pairing.of(plan);
        if (pairing != null && plan.echoes()) {
            findSurplus(pairing);
        }
        if (crew.stopping()) {
            throw new DecantException("the verification was stopped before its end, and proves nothing.");
        }
        elapsed = Duration.ofNanos(System.nanoTime() - start);
    }

    @Override
    public void handle(Pump.Delivery delivery) {
        examine(delivery.rows());
        options.run().listener().progressed(plan.name, progress());
    }

    /** Removes the rows that the repair has found to have left. */
    void echo() {
        if (repairs != null && plan.echoes()) {
            Tally tally = new Tally(plan.name);
            Echo echo = new Echo(repairs, plan, tally);
            if (!options.run().isForced()) {
                echo.refuseTooMany();
            }
            while (echo.remove(null, false)) {
                // A row may have been waiting for its own children to go.
            }
            synchronized (this) {
                long removed = Math.min(tally.counts().deleted(), differing.getOrDefault(Difference.Kind.EXTRA, 0L));
                differing.merge(Difference.Kind.EXTRA, -removed, Long::sum);
                repaired += removed;
                presentKnown &= tally.counts().deleted() == 0;
            }
        }
    }

    /** How many of its rows the table holds; -1 if that is not certain. */
    synchronized long present(String table) {
        return presentKnown ? present.getOrDefault(table, 0L) : -1;
    }

    /** Scores rows of the target that no legacy row accounts for, or that are missing where no key can say which. */
    synchronized void stray(Difference difference, long rows) {
        if (isAccepted(difference)) {
            accepted += rows;
        } else {
            proof = null;
            tell(difference);
            differing.merge(difference.kind(), rows, Long::sum);
        }
    }

    /** Whether the application's own rows are welcome, so that they need only be counted. */
    boolean acceptsStrangers() {
        return options.allowsTargetEdits() && !plan.direct;
    }

    /** Others have written the migration's rows meanwhile. */
    synchronized void distrustCounts() {
        presentKnown = false;
    }

    synchronized void recordProof() {
        if (proof != null) {
            proof.complete(unproved, options.allowsTargetEdits());
        }
    }

    synchronized Verdict verdict() {
        Function<Difference.Kind, Long> rows = kind -> differing.getOrDefault(kind, 0L);
        return new Verdict(
                plan.name,
                read,
                rows.apply(Difference.Kind.MISSING),
                rows.apply(Difference.Kind.EXTRA),
                rows.apply(Difference.Kind.DIFFERENT),
                rejected,
                options.run().tolerated(plan.migration),
                accepted,
                repaired,
                elapsed,
                List.copyOf(first));
    }

    private void findSurplus(Pairing pairing) {
        try (Snapshot snapshot = pairing.read()) {
            new Surplus(pairing, snapshot)
                    .find(row -> stray(
                            new Difference(
                                    plan.name,
                                    Difference.Kind.EXTRA,
                                    plan.feed.show(row.name),
                                    plan.root().table.name(),
                                    "",
                                    null,
                                    null,
                                    Difference.Side.UNKNOWN),
                            1));
        }
    }

    private void examine(List<Mapped> rows) {
        Comparison before = compare(rows);
        List<Comparison.Finding> faults = faults(before);
        Comparison after = repairs == null || faults.isEmpty() ? null : repair(repairs, faults);
        List<Comparison.Finding> left = after == null ? faults : faults(after);
        synchronized (this) {
            for (Item item : before.items()) {
                boolean there = item.outcome != Item.Outcome.GONE;
                read += there ? 1 : 0;
                withEntry += there && item.stored != null ? 1 : 0;
            }
            rejected += before.rejected() + (after == null ? 0 : after.rejected());
            accepted += before.findings().size() - faults.size();
            repaired += faults.size() - left.size() - (after == null ? 0 : after.rejected());
            faults.forEach(fault -> fault.differences().forEach(this::tell));
            left.forEach(fault -> differing.merge(
                    Collections.min(
                            fault.differences().stream().map(Difference::kind).toList()),
                    1L,
                    Long::sum));
            proof = unproved.size() > MOST_UNPROVED ? null : proof;
            if (proof != null) {
                left.forEach(fault -> unproved.add(fault.item().key()));
            }
            Map<String, Long> held = before.present();
            presentKnown &= held != null && after == null;
            (held == null ? Map.<String, Long>of() : held)
                    .forEach((table, count) -> present.merge(table, count, Long::sum));
        }
    }

    private Comparison repair(Desk writer, List<Comparison.Finding> faults) {
        Refresh refresh = new Refresh(writer, plan);
        List<Mapped> rows = faults.stream().map(fault -> fault.item().mapped).toList();
        Supplier<List<Mapped>> latest = () ->
                plan.feed.keyed() ? refresh.read(rows.stream().map(Mapped::key).toList()) : rows;
        List<Item> written = refresh.rows(latest, !options.allowsTargetEdits());
        return compare(written.stream()
                .filter(item -> !item.pulled)
                .map(item -> item.mapped)
                .toList());
    }

    private Comparison compare(List<Mapped> rows) {
        Comparison comparison = Retry.briefly(() -> desk.read(look -> new Comparison(desk, plan, look, rows)));
        KeyCaching.remember(desk, plan, comparison.items());
        return comparison;
    }

    private List<Comparison.Finding> faults(Comparison comparison) {
        return comparison.findings().stream()
                .filter(row -> !isKept(row.item()))
                .map(row -> new Comparison.Finding(
                        row.item(),
                        row.differences().stream()
                                .filter(difference -> !isAccepted(difference))
                                .toList()))
                .filter(row -> !row.differences().isEmpty())
                .toList();
    }

    private boolean isKept(Item item) {
        return reliance.keptRows()
                && !plan.echoes()
                && (item.mapped.kind() == Mapped.Kind.GONE || item.mapped.kind() == Mapped.Kind.SKIPPED);
    }

    private boolean isAccepted(Difference difference) {
        return options.allowsTargetEdits()
                && (difference.changed() == Difference.Side.TARGET
                        || (difference.changed() == Difference.Side.BOTH && plan.prefer() == Migration.Prefer.TARGET));
    }

    private void tell(Difference difference) {
        if (first.size() < MOST_KEPT) {
            first.add(difference);
        }
        synchronized (options) {
            options.onDifference().accept(difference);
        }
    }

    private synchronized Counts progress() {
        return new Counts(0, 0, read - rejected, 0, rejected, 0, Map.of());
    }
}
