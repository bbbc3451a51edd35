package decant.run.command;

import static java.util.Objects.requireNonNull;

import decant.run.Counts;
import decant.run.RunOptions;
import decant.run.fleet.Dispatch;
import decant.run.fleet.Precedence;
import decant.run.ledger.Books;
import decant.run.ledger.Desk;
import decant.run.ledger.Recovery;
import decant.run.load.Bookmark;
import decant.run.load.Loader;
import decant.run.load.Pump;
import decant.run.load.Sweep;
import decant.run.map.Item;
import decant.run.plan.Plan;
import decant.run.read.Feed;
import decant.run.read.KeyScan;
import decant.run.read.Keys;
import decant.run.read.RangeScan;
import decant.run.read.Scan;
import decant.run.read.StreamScan;
import decant.run.read.Watch;
import decant.run.work.Crew;
import decant.run.write.KeyCaching;
import decant.run.write.Refresh;
import decant.run.write.Tally;
import decant.store.ConnectionLost;
import decant.store.Contention;
import decant.store.KeyRange;
import decant.store.Ledger;
import decant.store.Select;
import decant.store.Source;
import decant.store.Transaction;
import decant.value.Key;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides which of a migration's rows a run reads, and reads them: all, those that have changed, or chosen ones. */
final class Passes {
    private static final int MOST_SECOND_LOOKS = 100;

    /** The only keys that were read; null unless some were chosen. */
    @Nullable
    Set<Key> chosen;

    /** Where each {@code since} stood before the first row was read. */
    @Nullable
    Key positions;

    /** Whether it was told to stop before its end. */
    boolean stopped;

    private final Desk desk;
    private final Plan plan;
    private final Feed feed;
    private final Crew crew;
    private final RunOptions options;
    private final Recovery recovery;
    private final Loader loader;
    private final Tally tally;
    private final Consumer<Counts> progressed;

    Passes(
            Desk desk,
            Plan plan,
            Crew crew,
            Recovery recovery,
            Loader loader,
            Tally tally,
            Consumer<Counts> progressed) {
        this.desk = desk;
        this.plan = plan;
        this.feed = plan.feed;
        this.crew = crew;
        this.options = crew.options;
        this.recovery = recovery;
        this.loader = loader;
        this.tally = tally;
        this.progressed = progressed;
    }

    void read() {
        Key last = fact(Books.POSITIONS);
        boolean incremental = last != null && !options.isFull() && isWatched();
        options.listener()
                .started(
                        plan.name,
                        incremental || options.partial()
                                ? 0
                                : feed.select.table().estimatedRows());
        if (options.keys() != null) {
            NavigableSet<Key> keys = options.keys().stream()
                    .flatMap(key -> Keys.meant(feed, key).stream())
                    .collect(Collectors.toCollection(TreeSet::new));
            chosen = keys;
            scan(
                    Loader.Purpose.CHOSEN,
                    false,
                    after -> KeyScan.of(feed, (after == null ? keys : keys.tailSet(after, false)).iterator()));
            long otherReadings =
                    Math.max(0, keys.size() - options.keys().stream().distinct().count());
            tally.note("not in the source: chosen keys", tally.of(Item.Outcome.GONE) - otherReadings);
            return;
        }
        if (options.partial()) {
            Select select = feed.select.within(slice());
            scan(
                    Loader.Purpose.CHOSEN,
                    false,
                    after -> new StreamScan(feed, select, options.limit() == Long.MAX_VALUE ? 0 : options.limit()));
            return;
        }
        if (isWatched()) {
            recovery.run(() -> positions = Key.of(feed.watches.stream()
                    .map(watch -> watch.position(feed.source))
                    .toArray()));
        }
        boolean spread = !incremental && suitsFleet();
        boolean complete = incremental ? changes(requireNonNull(last), KeyRange.ALL) : spread ? spread() : pass();
        long seen = spread ? tally.counts().read() : loader.score.takeSeen();
        if (!stopped && fact(Books.UNSETTLED) != null) {
            settle();
        }
        tally.noteUnmapped(feed);
        if (complete && !spread) {
            desk.cached.add(plan.name);
        }
        if (complete && !stopped) {
            feed.heading.use().absent().forEach((note, documents) -> tally.note("warning: " + note, documents));
        }
        if (!stopped && !desk.fresh.contains(plan.name) && !plan.isStatement()) {
            recovery.run(() -> sweep(complete, seen));
        }
    }

    /** Tries the rejected and waiting rows again, for as long as that gets any further. Says whether it did. */
    boolean lookAgain() {
        boolean advanced = false;
        for (int round = 0; round < MOST_SECOND_LOOKS && !options.partial() && feed.keyed() && !stopped; round++) {
            scan(
                    Loader.Purpose.SECOND_LOOK,
                    false,
                    after -> KeyScan.of(
                            feed, desk.notedKeys(plan.name, after, note -> note.kind() != Ledger.Note.Kind.LEFT)));
            if (loader.score.takeAdvanced() == 0) {
                break;
            }
            advanced = true;
        }
        return advanced;
    }

    /** To find the changes in a file costs as much as to read it all. */
    private boolean isWatched() {
        return !feed.watches.isEmpty() && !feed.sequential();
    }

    private boolean suitsFleet() {
        if (options.fleet() == null || desk.isSingle()) {
            return false;
        }
        String obstacle = Dispatch.obstacle(plan, loader);
        if (obstacle != null) {
            options.listener().noticed(plan.name + " runs in this process alone, as " + obstacle);
        }
        return obstacle == null;
    }

    private boolean spread() {

        stopped = !new Dispatch(desk, plan, crew, recovery)
                .load(requireNonNull(options.fleet()), loader, tally, progressed);
        loader.expectRepeats();
        return true;
    }

    private void settle() {
        if (tally.refused() > 0) {
            recovery.run(() -> new Precedence(desk, plan, tally).settle());
            lookAgain();
        }
        if (!stopped) {
            recovery.run(() -> desk.record(plan.name, Collections.singletonMap(Books.UNSETTLED, null)));
        }
    }

    /** Says whether it has seen every row. */
    private boolean pass() {
        recovery.run(() -> KeyCaching.preload(desk, plan, feed.select.table().estimatedRows(), crew));
        if (!feed.paged) {
            scan(Loader.Purpose.PASS, false, after -> new StreamScan(feed, feed.select, 0));
            return true;
        }
        Key resumeAfter = fact(Books.RESUME_AFTER);
        Key positionsOfPass = fact(Books.POSITIONS_OF_PASS);
        if (resumeAfter == null) {
            Map<String, @Nullable Key> facts = new HashMap<>();
            facts.put(Books.POSITIONS, null);
            facts.put(Books.POSITIONS_OF_PASS, feed.watches.isEmpty() ? null : positions);
            recovery.run(() -> desk.record(plan.name, facts));
            scan(Loader.Purpose.PASS, true, after -> new RangeScan(feed, new KeyRange(after, null), options));
            return true;
        }
        // The rest comes first, so that a run which keeps being killed still gets further. The source has not stood
        // still meanwhile, so the rows before the position are then looked at too.
        scan(
                Loader.Purpose.RESUMED_PASS,
                true,
                after -> new RangeScan(feed, new KeyRange(after == null ? resumeAfter : after, null), options));
        if (positionsOfPass != null && !options.isFull()) {
            return changes(positionsOfPass, new KeyRange(null, resumeAfter));
        }
        scan(Loader.Purpose.PASS, false, after -> new RangeScan(feed, new KeyRange(after, resumeAfter), options));
        return true;
    }

    /** The rows that have changed, and then those with a note from an earlier run. It never sees every row. */
    private boolean changes(Key since, KeyRange range) {
        List<@Nullable Object> values = since.values();
        List<Source.Change> changes = IntStream.range(0, feed.watches.size())
                .mapToObj(i -> feed.watches.get(i).changesAfter(i < values.size() ? values.get(i) : null, feed.source))
                .toList();
        scan(
                Loader.Purpose.CHANGES,
                false,
                after -> KeyScan.ofChanges(feed, new KeyRange(after, range.upTo()), changes));
        scan(
                Loader.Purpose.CHOSEN,
                false,
                after -> KeyScan.of(feed, desk.notedKeys(plan.name, after, note -> note.run() != desk.epoch())));
        return false;
    }

    /** Counting spares the search where nothing can have gone. Deleting does not rest on a count taken of a live source. */
    private void sweep(boolean complete, long seen) {
        Sweep sweep = new Sweep(desk, plan, crew);
        if (!plan.direct && (complete || !plan.echoes())) {
            CompletableFuture<Long> present = complete
                    ? CompletableFuture.completedFuture(seen)
                    : crew.call(() -> feed.source.count(feed.select) + loader.score.kept());
            if (sweep.known() == Crew.join(present)) {
                return;
            }
        }
        sweep.findGone(keys -> new Refresh(desk, plan).keys(keys, false));
        stopped = crew.stopping();
    }

    /** After a lost connection, a scan carries on after its last commit if it can, and starts over if not. */
    private void scan(Loader.Purpose purpose, boolean checkpoints, Function<@Nullable Key, Scan> from) {
        loader.start(purpose, checkpoints ? this::checkpoint : Bookmark.NONE);
        AtomicReference<@Nullable Key> after = new AtomicReference<>();
        stopped = stopped
                || !recovery.get(() -> {
                    Scan scan = from.apply(after.get());
                    try {
                        return new Pump(crew, plan, desk.books, scan, loader).run();
                    } catch (ConnectionLost | Contention e) {
                        Key committed = loader.takeCommitted();
                        if (committed != null && scan.isResumable()) {
                            after.set(committed);
                            recovery.progressed();
                        } else if (committed != null && purpose != Loader.Purpose.SECOND_LOOK) {
                            tally.startOver();
                            loader.score.takeSeen();
                        }
                        throw e;
                    } finally {
                        loader.takeCommitted();
                        loader.expectRepeats();
                    }
                });
    }

    private void checkpoint(Transaction transaction, Key last, Consumer<Tally> count, boolean changed) {
        if (changed) {
            desk.books.put(transaction.ledger(), plan.name, Map.of(Books.RESUME_AFTER, last));
        }
    }

    private Select.@Nullable Slice slice() {
        if (!options.sliced()) {
            return null;
        }
        if (feed.watches.isEmpty()) {
            throw plan.migration
                    .origin()
                    .mistake("--since and --until need a since in the script. Add one, or leave '" + plan.name
                            + "' out with --only.");
        }
        Watch watch = feed.watches.get(0);
        return new Select.Slice(
                watch.column(), watch.bound(options.since(), feed.source), watch.bound(options.until(), feed.source));
    }

    private @Nullable Key fact(String name) {
        return desk.books.fact(plan.name, name);
    }
}
