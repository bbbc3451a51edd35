package decant.run.work;

import decant.store.ConnectionLost;
import decant.store.Contention;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Trying again after a lost connection or a deadlock. */
public final class Retry {
    private static final int BRIEF = 3;
    private static final int PATIENT = 12;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(50);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    private Retry() {}

    public static boolean mayPass(Throwable error) {
        return error instanceof ConnectionLost || error instanceof Contention;
    }

    /** Three more tries. */
    public static <T extends @Nullable Object> T briefly(Supplier<T> work) {
        return run(BRIEF, work, error -> true);
    }

    /**
     * Tries for long enough to outlast the restart of a server.
     *
     * @param again is told of each failure, and says whether to try again
     */
    public static <T extends @Nullable Object> T patiently(Supplier<T> work, Predicate<Throwable> again) {
        return run(PATIENT, work, again);
    }

    private static <T extends @Nullable Object> T run(int retries, Supplier<T> work, Predicate<Throwable> again) {
        // The first try goes without a policy, so that a run in which nothing fails never builds one.
        try {
            return work.get();
        } catch (ConnectionLost | Contention first) {
            if (!again.test(first)) {
                throw first;
            }
            RetryPolicy<T> policy = RetryPolicy.<T>builder()
                    .handleIf((result, error) -> mayPass(error) && again.test(error))
                    .withMaxAttempts(retries)
                    .withBackoff(FIRST_PAUSE, LONGEST_PAUSE)
                    .withJitter(0.25)
                    .build();
            return Failsafe.with(policy).get(work::get);
        }
    }
}
