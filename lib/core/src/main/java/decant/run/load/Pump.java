package decant.run.load;

import decant.run.RunOptions;
import decant.run.ledger.Books;
import decant.run.map.BatchMapper;
import decant.run.map.Mapped;
import decant.run.plan.Plan;
import decant.run.read.Legacy;
import decant.run.read.Scan;
import decant.run.work.Crew;
import decant.run.work.Turns;
import decant.store.KeyRange;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Drives one scan: workers take its chunks in order, and read, map and hand them on in parallel. */
public final class Pump {
    private static final int FIRST_ROWS = 500;
    private static final int MOST_ROWS = 20_000;
    private static final int MOST_POURED = 100_000;
    private static final int GROWTH = 4;
    /** A batch of this weight stays in the processor's cache, and dies young. */
    private static final long NEAR_BYTES = 3 << 20;

    private static final long MAPPING_NANOS = 1_000_000_000;
    private static final long POURING_NANOS = 2_000_000_000;

    /** Takes a chunk's rows, in one delivery or several, on the worker that mapped them. */
    public interface Handler {
        void handle(Delivery delivery);

        /** Takes a whole range without having its rows delivered. Says whether it has. */
        default boolean pour(KeyRange range, Turns turns, long ticket) {
            return false;
        }

        /** Whether waiting for the target costs more than a large batch does: it is far off, or has one writer. */
        default boolean wantsLargeBatches() {
            return false;
        }

        /** Asked before a chunk is read; the answer comes back with its rows. */
        default long stamp() {
            return 0;
        }
    }

    /** Some mapped rows of a chunk, and whether they are its last. */
    public record Delivery(List<Mapped> rows, Turns turns, long ticket, boolean last, long stamp) {}

    private final Crew crew;
    private final Plan plan;
    private final Books books;
    private final Scan scan;
    private final Handler handler;
    private final Turns turns = new Turns();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final Queue<CompletableFuture<Void>> helpers = new java.util.concurrent.ConcurrentLinkedQueue<>();
    private final int mostRows;
    private final long firstStamp;
    private volatile int rows;
    private int workers = 1;
    private boolean exhausted;

    public Pump(Crew crew, Plan plan, Books books, Scan scan, Handler handler) {
        this.crew = crew;
        this.plan = plan;
        this.books = books;
        this.scan = scan;
        this.handler = handler;
        RunOptions options = crew.options;
        int asked = options.batchSize() == 0 ? MOST_ROWS : options.batchSize();
        this.mostRows = options.maxRate() == 0 ? asked : (int) Math.min(asked, Math.max(1, options.maxRate() / 10));
        this.rows = options.batchSize() == 0 ? Math.min(FIRST_ROWS, mostRows) : mostRows;
        this.firstStamp = handler.stamp();
    }

    /** Says whether it reached the end, and was not stopped. */
    public boolean run() {
        try (scan) {
            work();
            for (CompletableFuture<Void> helper = helpers.poll(); helper != null; helper = helpers.poll()) {
                helper.join();
            }
        }
        Throwable thrown = failure.get();
        if (thrown != null) {
            throw Crew.unchecked(thrown);
        }
        return exhausted;
    }

    private void work() {
        try {
            for (boolean more = true; more; ) {
                crew.seats.acquireUninterruptibly();
                try {
                    more = step();
                } finally {
                    crew.seats.release();
                }
            }
        } catch (Turns.Aborted e) {
            // The failure that caused it is the one to report.
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
            turns.abort();
        }
    }

    private boolean step() {
        Scan.Chunk chunk;
        long ticket;
        long stamp;
        int asked;
        synchronized (this) {
            // How near the target is shows only once the workers have begun.
            int wanted = handler.wantsLargeBatches() ? crew.options.workers() : crew.options.workersNearby();
            if (workers > wanted) {
                workers--;
                return false;
            }
            asked = rows;
            if (!exhausted) {
                crew.pace(asked);
            }
            if (exhausted || failure.get() != null || crew.stopping()) {
                return false;
            }
            stamp = scan.isSnapshot() ? firstStamp : handler.stamp();
            chunk = scan.next(asked, crew.batchBytes);
            exhausted = chunk == null || scan.ended();
            if (chunk == null) {
                return false;
            }
            ticket = turns.issue();
            if (!exhausted && workers < wanted) {
                workers++;
                helpers.add(crew.start(this::work));
            }
        }
        try (chunk) {
            if (!pour(chunk.range(), asked, ticket)) {
                do {
                    deliver(chunk, asked, ticket, stamp);
                } while (!chunk.ended());
            }
        }
        turns.done(ticket);
        return true;
    }

    /** What is poured is not held, so only time bounds it, unless it has entries. */
    private boolean pour(@Nullable KeyRange range, int asked, long ticket) {
        long start = System.nanoTime();
        boolean poured = range != null && handler.pour(range, turns, ticket);
        if (poured && crew.options.batchSize() == 0 && crew.options.maxRate() == 0) {
            long quick = asked * POURING_NANOS / (System.nanoTime() - start);
            int most = plan.direct ? MOST_POURED : MOST_ROWS;
            rows = (int) Math.max(1, Math.min(quick, Math.min(most, (long) asked * GROWTH)));
        }
        return poured;
    }

    private void deliver(Scan.Chunk chunk, int asked, long ticket, long stamp) {
        List<Legacy> read = chunk.read(crew.batchBytes / 2);
        plan.feed.see(read);
        BatchMapper mapper = new BatchMapper(plan, books, read, null).helpedBy(crew);
        while (!mapper.ended()) {
            long start = System.nanoTime();
            List<Mapped> mapped = mapper.next(crew.batchBytes);
            resize(asked, mapped.size(), mapper.weightOfLast(), System.nanoTime() - start);
            handler.handle(new Delivery(mapped, turns, ticket, chunk.ended() && mapper.ended(), stamp));
        }
        if (read.isEmpty()) {
            resize(asked, 1, 1, 1);
        }
    }

    /** Aims at chunks that need not be cut for their bytes, and whose mapping is shared out evenly. */
    private void resize(int asked, int mapped, long bytes, long nanos) {
        boolean large = handler.wantsLargeBatches() || crew.options.batchSize() > 0;
        long aim = Math.min(crew.batchBytes * 9 / 10, large ? Long.MAX_VALUE : NEAR_BYTES);
        long fitting = mapped * aim / Math.max(1, bytes);
        long quick = crew.options.batchSize() == 0 ? mapped * MAPPING_NANOS / Math.max(1, nanos) : mostRows;
        rows = (int) Math.max(1, Math.min(Math.min(fitting, quick), Math.min(mostRows, (long) asked * GROWTH)));
    }
}
