package decant.run.load;

import decant.run.ledger.Desk;
import decant.run.map.BatchMapper;
import decant.run.map.Item;
import decant.run.map.Mapped;
import decant.run.plan.Block;
import decant.run.plan.Order;
import decant.run.plan.Plan;
import decant.run.read.LegacyReader;
import decant.run.work.Turns;
import decant.run.write.Batch;
import decant.run.write.Clashes;
import decant.run.write.Tally;
import decant.store.Column;
import decant.store.Contention;
import decant.store.KeyRange;
import decant.store.Select;
import decant.store.Transaction;
import decant.value.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the batches of one migration's scans, each in one transaction with its ledger entries and its position. */
public final class Loader implements Pump.Handler {
    private static final int MOST_DEADLOCKS = 5;
    private static final int BATCHES_AFTER_A_SPILL = 50;
    private static final long FAR_NANOS = 1_500_000;

    /** Why rows are being read. */
    public enum Purpose {
        /** Part of a full pass, whose position is kept. */
        PASS,
        /** Part of a pass that was resumed, so that its notes must be told from earlier ones. */
        RESUMED_PASS,
        /** Rows that have changed. Those with an earlier note are left to the retry. */
        CHANGES,
        CHOSEN,
        /** Rows that this run has counted already. */
        SECOND_LOOK
    }

    public final Score score;

    private final Desk desk;
    private final Plan plan;

    private final Runnable progressed;
    private final boolean parallel;
    private final boolean pours;
    private volatile long pourAgainAt;
    private volatile Clashes lastClashes = new Clashes();
    private volatile Purpose purpose = Purpose.CHOSEN;
    private volatile long refreshes;
    private volatile boolean unseen;
    private volatile @Nullable Key committed;
    private final AtomicLong quickestFence = new AtomicLong(Long.MAX_VALUE);
    private volatile Bookmark bookmark = Bookmark.NONE;

    public Loader(Desk desk, Plan plan, Function<String, @Nullable Tally> tallies, Runnable progressed) {
        this.desk = desk;
        this.plan = plan;
        this.score = new Score(desk, plan, tallies);
        this.progressed = progressed;
        // These decide by what earlier batches have written, and no constraint would tell them of it.
        boolean inTurn = desk.order.refersWithinGroup(plan.name)
                || plan.feed.distinct.length > 0
                || plan.blocks.stream()
                        .anyMatch(block ->
                                (block.matchOn.length > 0 && !block.table.isUnique(block.columnsAt(block.matchOn)))
                                        || Order.copiedForeignKeys(block)
                                                .anyMatch(key -> key.parent().equals(key.table())));
        this.parallel = plan.target.writesInParallel() && !inTurn;
        this.pours = !inTurn && Pour.suits(plan);
    }

    /** Takes the fence's count before anything is read, and says whether the migration has written nothing yet. */
    public boolean open(Transaction transaction) {
        refreshes = desk.share(transaction, plan.name);
        int account = desk.books.account(plan.name);
        Block root = plan.root();
        if (plan.isStatement()) {
            // Each run looks at every row, and may know it by another key than the last did.
            transaction.ledger().notes(account).clear();
        }
        List<Object> any = new ArrayList<>(
                transaction.ledger().notes(account).page(null, 1).keySet());
        if (plan.direct && !plan.paired) {
            List<Column> key = root.columnsAt(root.key);
            transaction.range(Select.of(root.table, key, key), KeyRange.ALL, 1).drain(any::add);
        } else {
            any.addAll(transaction.ledger().entries(account).page(null, 1).keySet());
        }
        unseen = any.isEmpty() && !desk.order.refersWithinGroup(plan.name) && plan.feed.distinct.length == 0;
        return any.isEmpty();
    }

    /** Takes up what {@link #open} has found in another process. */
    public void resume(long refreshes, boolean unseen) {
        this.refreshes = refreshes;
        this.unseen = unseen;
    }

    public void start(Purpose purpose, Bookmark bookmark) {
        this.purpose = purpose;
        this.bookmark = bookmark;
    }

    /** Whether its batches can be written side by side. */
    public boolean isParallel() {
        return parallel;
    }

    /** Whether it is certain that none of the rows to come has been written. */
    public boolean isUnseen() {
        return unseen;
    }

    /** From now on a row may have been written before: a scan has ended, or a commit may have gone unheard. */
    public void expectRepeats() {
        unseen = false;
    }

    public @Nullable Key committed() {
        return committed;
    }

    /** The last key that has committed since this was last asked. */
    public @Nullable Key takeCommitted() {
        Key key = committed;
        committed = null;
        return key;
    }

    @Override
    public long stamp() {
        return refreshes;
    }

    @Override
    public boolean wantsLargeBatches() {
        return !plan.target.writesInParallel() || quickestFence.get() > FAR_NANOS;
    }

    @Override
    public void handle(Pump.Delivery delivery) {
        List<Item> items = inOrder(
                delivery.turns(), delivery.ticket(), (transaction, early) -> write(transaction, delivery, early));
        score.count(items, purpose == Purpose.SECOND_LOOK);
        committed = lastKey(delivery);
        progressed.run();
    }

    @Override
    public boolean pour(KeyRange range, Turns turns, long ticket) {
        if (!pours || !unseen || desk.isSingle() || ticket < pourAgainAt) {
            return false;
        }
        Pour.Poured poured;
        try {
            poured = inOrder(turns, ticket, (transaction, early) -> {
                if (fence(transaction, turns, ticket, early) != refreshes || !unseen) {
                    throw new Pour.Spilled();
                }
                Pour.Poured done = Pour.range(plan, desk.books, range, transaction);
                awaitCommit(turns, ticket, early);
                if (done.last() != null) {
                    bookmark.move(
                            transaction,
                            done.last(),
                            tally -> tally.add(done.counts()),
                            done.counts().inserted() > 0);
                }
                return done;
            });
        } catch (Pour.Spilled e) {
            // Bad rows seldom come alone.
            pourAgainAt = ticket + BATCHES_AFTER_A_SPILL;
            return false;
        }
        score.count(poured);
        committed = poured.last() == null ? committed : poured.last();
        progressed.run();
        return true;
    }

    /** Commits after every earlier batch. The work is told whether it runs beside them, and may have to be repeated. */
    private <T> T inOrder(Turns turns, long ticket, BiFunction<Transaction, Boolean, T> work) {
        boolean early = parallel && !desk.isSingle() && turns.awaitStart(ticket);
        for (int deadlocks = 0; ; early = false) {
            if (!early) {
                turns.awaitTurn(ticket);
            }
            try {
                boolean ahead = early;
                return desk.write(!early, transaction -> work.apply(transaction, ahead));
            } catch (Contention e) {
                if (desk.isSingle() || (!early && ++deadlocks > MOST_DEADLOCKS)) {
                    throw e;
                }
                turns.beCareful();
            }
        }
    }

    /** Gives the number of refreshes so far. With {@code admit}, the next batch may then begin. */
    private long fence(Transaction transaction, Turns turns, long ticket, boolean admit) {
        long start = System.nanoTime();
        long now = desk.share(transaction, plan.name);
        quickestFence.accumulateAndGet(System.nanoTime() - start, Math::min);
        if (admit) {
            turns.begun(ticket);
        }
        bookmark.hold(transaction);
        return now;
    }

    private static void awaitCommit(Turns turns, long ticket, boolean early) {
        if (early && !turns.awaitCommit(ticket)) {
            throw new Contention("an earlier batch needs the way clear", null);
        }
    }

    private List<Item> write(Transaction transaction, Pump.Delivery delivery, boolean early) {
        long now = fence(transaction, delivery.turns(), delivery.ticket(), early && delivery.last());
        List<Mapped> rows = delivery.rows();
        if (now != delivery.stamp() && plan.feed.keyed()) {
            // A refresh may have written a newer read of these rows. While the fence is shared, none can.
            unseen = false;
            rows = BatchMapper.mapAll(
                    plan,
                    desk.books,
                    LegacyReader.read(plan.feed, rows.stream().map(Mapped::key).toList()));
            Set<Key> keys = delivery.rows().stream().map(Mapped::key).collect(Collectors.toSet());
            rows.removeIf(row -> !keys.contains(row.key()));
        }
        refreshes = now;
        boolean certain = unseen;
        Batch batch = new Batch(desk, transaction, plan, rows, certain);
        if (purpose == Purpose.CHANGES) {
            batch.items().removeIf(item -> item.storedNote != null && item.storedNote.run() != desk.epoch());
        }
        if (plan.direct && !certain) {
            batch.findInTarget();
        }
        Clashes clashes = lastClashes.next();
        boolean changed = batch.write(false, !early, purpose == Purpose.RESUMED_PASS, clashes);
        lastClashes = clashes;
        awaitCommit(delivery.turns(), delivery.ticket(), early);
        bookmark.move(transaction, lastKey(delivery), tally -> batch.items().forEach(tally::add), changed);
        return batch.items();
    }

    private static Key lastKey(Pump.Delivery delivery) {
        return delivery.rows().get(delivery.rows().size() - 1).key();
    }
}
