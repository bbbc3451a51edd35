package decant.run.ledger;

import decant.run.LockHeld;
import decant.run.work.Crew;
import decant.run.work.Retry;
import decant.store.ConnectionLost;
import decant.store.Contention;
import decant.store.Target;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Holds a target's run lock, and carries work through lost connections and deadlocks. Thread-safe. */
public final class Recovery implements AutoCloseable {
    private static final Duration LINGERING = Duration.ofMillis(1500);
    private static final Duration POLL = Duration.ofMillis(100);

    private final Desk desk;
    private final Crew crew;
    private final ThreadLocal<Boolean> progressed = ThreadLocal.withInitial(() -> false);
    private Target.RunLock lock;

    /** Throws {@link LockHeld} if another run has the lock. */
    public Recovery(Desk desk, Crew crew) {
        this.desk = desk;
        this.crew = crew;
        this.lock = Retry.briefly(() -> acquire(desk.books.target, desk.books.database));
    }

    /** The lock of a run that has just been killed takes a moment to go. */
    public static Target.RunLock acquire(Target target, String database) {
        long deadline = System.nanoTime() + LINGERING.toNanos();
        while (true) {
            Target.RunLock lock = target.tryLock();
            if (lock != null) {
                return lock;
            }
            if (System.nanoTime() > deadline) {
                throw new LockHeld(database);
            }
            java.util.concurrent.locks.LockSupport.parkNanos(POLL.toNanos());
        }
    }

    public void run(Runnable work) {
        get(() -> {
            work.run();
            return true;
        });
    }

    /** The work must be fit to repeat. */
    public <T> T get(Supplier<T> work) {
        AtomicBoolean failed = new AtomicBoolean();
        while (true) {
            progressed.remove();
            try {
                return Retry.patiently(
                        () -> {
                            if (failed.get()) {
                                relock();
                            }
                            return work.get();
                        },
                        error -> {
                            failed.set(true);
                            boolean again = !desk.isSingle() && !crew.stopping();
                            if (again) {
                                crew.options.listener().noticed(error.getMessage() + "; trying again");
                            }
                            return again && !progressed.get();
                        });
            } catch (ConnectionLost | Contention e) {
                if (!progressed.get() || desk.isSingle() || crew.stopping()) {
                    throw e;
                }
            }
        }
    }

    /** Said by work that is about to fail but has got further, so that its tries are counted afresh. */
    public void progressed() {
        progressed.set(true);
    }

    @Override
    public synchronized void close() {
        lock.close();
    }

    /** If a newer run has come and gone meanwhile, the fence stops this one. */
    private synchronized void relock() {
        if (!lock.held()) {
            Target.RunLock again = acquire(desk.books.target, desk.books.database);
            lock.close();
            lock = again;
        }
    }
}
