package decant.run.work;

import static java.util.Objects.requireNonNull;

import decant.run.RunOptions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The workers of one command, shared by all its tables, with the limits on their memory and on their rate. */
public final class Crew implements AutoCloseable {
    private static final long MOST_BATCH_BYTES = 16 << 20;
    private static final long SECOND = 1_000_000_000;

    public final RunOptions options;
    public final long batchBytes;
    public final Semaphore seats;
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "decant-worker");
        thread.setDaemon(true);
        return thread;
    });
    private volatile boolean halted;
    private long nextRead = System.nanoTime();

    public Crew(RunOptions options) {
        this.options = options;
        this.seats = new Semaphore(options.workers(), true);
        this.batchBytes = Math.min(MOST_BATCH_BYTES, Runtime.getRuntime().maxMemory() / 8 / options.workers());
    }

    public CompletableFuture<Void> start(Runnable work) {
        return CompletableFuture.runAsync(work, threads);
    }

    /** Does the work for each thing, on as many threads as there are workers. */
    public <T> void forEach(Collection<T> things, Consumer<T> work) {
        Queue<T> queue = new java.util.concurrent.ConcurrentLinkedQueue<>(things);
        Runnable drain =
                () -> Stream.generate(queue::poll).takeWhile(Objects::nonNull).forEach(work);
        List<CompletableFuture<Void>> all = Stream.generate(() -> start(drain))
                .limit(Math.min(options.workers(), things.size()))
                .toList();
        join(CompletableFuture.allOf(all.toArray(CompletableFuture[]::new)));
    }

    /** The results for the first things: the caller takes one, and each idle worker another. */
    public <T, R> List<R> share(List<T> things, Function<T, R> work) {
        List<CompletableFuture<R>> others = new ArrayList<>();
        while (others.size() + 1 < Math.min(things.size(), options.workers()) && seats.tryAcquire()) {
            T thing = things.get(others.size() + 1);
            others.add(call(() -> work.apply(thing)).whenComplete((result, failure) -> seats.release()));
        }
        R first = work.apply(things.get(0));
        return Stream.concat(Stream.of(first), others.stream().map(Crew::join)).toList();
    }

    public <T> CompletableFuture<T> call(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, threads);
    }

    /** Waits for the result, and throws what the work threw. */
    public static <T> T join(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException e) {
            throw unchecked(requireNonNull(e.getCause()));
        }
    }

    public static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return (RuntimeException) thrown;
    }

    /** Makes every table stop after the batches under way. */
    public void halt() {
        halted = true;
    }

    public boolean stopping() {
        return halted || options.stopping();
    }

    /** Waits until the rows read so far are within the rate, and books so many more. */
    public void pace(int rows) {
        if (options.maxRate() == 0) {
            return;
        }
        long start;
        synchronized (this) {
            start = Math.max(nextRead, System.nanoTime());
            nextRead = start + rows * SECOND / options.maxRate();
        }
        while (System.nanoTime() < start && !stopping()) {
            java.util.concurrent.locks.LockSupport.parkNanos(Math.min(start - System.nanoTime(), SECOND / 10));
        }
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
