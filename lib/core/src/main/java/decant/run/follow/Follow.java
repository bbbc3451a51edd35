package decant.run.follow;

import static java.util.Objects.requireNonNull;

import decant.run.Counts;
import decant.run.Finding;
import decant.run.RunOptions;
import decant.run.ledger.Books;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.run.schema.Deferral;
import decant.run.work.Retry;
import decant.run.write.Tally;
import decant.store.ConnectionLost;
import decant.store.Contention;
import decant.value.Key;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Backfills, and then keeps the target in step until it is asked to stop. */
public final class Follow {
    private static final Duration SAVE_EVERY = Duration.ofMillis(500);
    private static final Duration IDLE = Duration.ofMillis(50);

    private final Supplier<Plans> plans;
    private final RunOptions options;
    private final Duration every;
    private final Locks locks;
    private final Map<String, Tally> tallies = new LinkedHashMap<>();
    private final Set<Finding> told = new HashSet<>();
    private final List<Optional<Key>> requests;

    private boolean ended;
    private boolean progressed;

    private Follow(Supplier<Plans> plans, RunOptions options, Duration every, Locks locks) {
        this.plans = plans;
        this.options = options;
        this.every = every;
        this.locks = locks;
        this.requests = locks.requests();
    }

    /**
     * Gives what the logs have brought to each migration that follows one.
     *
     * @param plans looks at the schemas afresh
     * @param every how often migrations without a log are run
     */
    public static Map<String, Counts> execute(Supplier<Plans> plans, RunOptions options, Duration every) {
        Plans first = Deferral.recover(plans.get(), options);
        try (Locks locks = new Locks(first, first.choose(options.chosen()))) {
            locks.take();
            Follow follow = new Follow(plans, options, every, locks);
            while (!follow.isOver()) {
                follow.persist();
            }
            Map<String, Counts> counts = new LinkedHashMap<>();
            follow.tallies.forEach((name, tally) -> counts.put(name, tally.counts()));
            return counts;
        }
    }

    /** After a lost connection it starts again from the stored position, and its tries are counted afresh. */
    private void persist() {
        progressed = false;
        try {
            Retry.patiently(this::pursue, error -> {
                options.listener().noticed(error.getMessage() + "; trying again");
                return !progressed && !isOver();
            });
        } catch (ConnectionLost | Contention e) {
            if (!progressed && !isOver()) {
                throw e;
            }
        }
    }

    /** Returns when it is over, or when the plans are outdated. */
    private boolean pursue() {
        locks.keep();
        try (Pursuit pursuit = new Pursuit(plans, options, locks, name -> tallies.computeIfAbsent(name, Tally::new))) {
            pursuit.methods.findings.stream()
                    .filter(told::add)
                    .forEach(finding -> options.listener().noticed(finding.migration() + ": " + finding.message()));
            Instant polled = Instant.now();
            Instant saved = polled;
            Instant rescanned = Instant.MIN;
            boolean going = pursuit.pass(options.isFull());
            while (going && !isOver()) {
                step(pursuit, polled);
                Instant now = Instant.now();
                if (now.isAfter(saved.plus(SAVE_EVERY))) {
                    pursuit.trails.forEach(Trail::save);
                    pursuit.applier.retrySome();
                    heedRequests();
                    saved = now;
                    progressed = true;
                }
                if (now.isAfter(polled.plus(every)) || (pursuit.isStale() && now.isAfter(rescanned.plus(every)))) {
                    locks.keep();
                    going = pursuit.trails.stream().allMatch(Trail::isCurrent);
                    if (going && pursuit.isStale()) {
                        options.listener()
                                .noticed(
                                        "The log does not say which rows a change has touched, so all are read again.");
                        rescanned = now;
                    }
                    going = going && (isOver() || pursuit.pass(false));
                    polled = now;
                }
            }
            pursuit.trails.forEach(Trail::save);
            return true;
        }
    }

    private void step(Pursuit pursuit, Instant polled) {
        Instant oldest = pursuit.methods.polled.isEmpty() && !pursuit.isStale() ? null : polled;
        if (pursuit.trails.isEmpty()) {
            LockSupport.parkNanos(IDLE.toNanos());
        }
        for (Trail trail : pursuit.trails) {
            Instant made = trail.advance(touched -> apply(pursuit, touched)).oldest();
            if (made != null) {
                oldest = oldest == null || made.isBefore(oldest) ? made : oldest;
                trail.plans.stream()
                        .filter(plan -> tallies.containsKey(plan.name))
                        .forEach(plan -> options.listener()
                                .progressed(
                                        plan.name,
                                        requireNonNull(tallies.get(plan.name)).counts()));
            }
        }
        Duration lag = oldest == null ? Duration.ZERO : Duration.between(oldest, Instant.now());
        options.listener().followed(lag.isNegative() ? Duration.ZERO : lag);
    }

    private void apply(Pursuit pursuit, Map<Plan, Touched> touched) {
        pursuit.applier.apply(touched);
        touched.forEach((plan, some) -> {
            if (!some.keys.isEmpty()) {
                Books books = pursuit.desk(plan).books;
                options.listener().reached(plan.name, () -> books.show(plan.name, Collections.max(some.keys)));
            }
        });
    }

    private void heedRequests() {
        if (!locks.requests().equals(requests)) {
            options.listener().noticed("Handing over to a cutover, or to follow --end.");
            ended = true;
        }
    }

    private boolean isOver() {
        return ended || options.stopping() || Thread.currentThread().isInterrupted();
    }
}
