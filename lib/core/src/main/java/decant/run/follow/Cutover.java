package decant.run.follow;

import decant.mapping.Migration;
import decant.run.CutoverOptions;
import decant.run.Decision;
import decant.run.RunOptions;
import decant.run.Verdict;
import decant.run.VerifyOptions;
import decant.run.ledger.Desk;
import decant.run.plan.Plans;
import decant.run.schema.Deferral;
import decant.run.verify.Proof;
import decant.run.verify.Reliance;
import decant.run.verify.Verification;
import decant.run.write.Sequences;
import decant.run.write.Tally;
import decant.value.DecantException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The last step: catches up with a source that has stopped, and proves that the target matches it. */
public final class Cutover {
    private final Supplier<Plans> plans;
    private final CutoverOptions options;
    private final List<String> objections = new ArrayList<>();

    private Cutover(Supplier<Plans> plans, CutoverOptions options) {
        this.plans = plans;
        this.options = options;
    }

    public static Decision execute(Supplier<Plans> plans, CutoverOptions options) {
        return new Cutover(plans, options).decide();
    }

    private Decision decide() {
        Instant started = Instant.now();
        RunOptions run = options.run();
        Plans first = Deferral.recover(plans.get(), run);
        List<Migration> chosen = first.choose(run.chosen());
        Path folder = options.backup();
        List<Supplier<Path>> dumps = folder == null
                ? List.of()
                : chosen.stream()
                        .map(migration -> migration.from().database())
                        .distinct()
                        .map(source -> first.stores().backup(source, folder))
                        .toList();
        try (Locks locks = new Locks(first, chosen)) {
            locks.takeOver();
            Decision decision;
            try (Pursuit pursuit = new Pursuit(plans, run, locks, Tally::new)) {
                decision = prove(pursuit, dumps, started);
            }
            if (decision.go()) {
                new Readers(plans.get()).release(run.chosen());
            }
            return decision;
        }
    }

    private Decision prove(Pursuit pursuit, List<Supplier<Path>> dumps, Instant started) {
        long drained = pursuit.drain();
        Instant still = Instant.now();
        if (!pursuit.pass(true)) {
            throw new DecantException("it was stopped before its end. Run it again.");
        }
        pursuit.applier.retryAll();
        if (!pursuit.methods.polled.isEmpty()) {
            // Without a log, only the comparison can show that something more has arrived.
            stand(Instant.now());
        }

        VerifyOptions verify = new VerifyOptions(options.run()).allowTargetEdits(options.allowsTargetEdits());
        Set<String> rechecked = pursuit.trails.stream()
                .flatMap(trail -> trail.plans.stream())
                .filter(plan -> !options.run().isFull()
                        && new Proof(pursuit.desk(plan), plan).stands(options.allowsTargetEdits()))
                .map(plan -> plan.name)
                .collect(Collectors.toSet());
        List<Verdict> verdicts = Verification.execute(pursuit.plans, verify, new Reliance(true, rechecked));
        verdicts.forEach(verdict -> judge(verdict, pursuit));
        pursuit.methods.all.forEach(plan -> {
            Sequences.advanceAhead(plan);
            Sequences.advancePast(plan);
        });
        List<Path> backups =
                objections.isEmpty() ? dumps.stream().map(Supplier::get).toList() : List.of();

        stand(still);
        long late = pursuit.drain();
        if (late > 0) {
            objections.add(
                    0,
                    "the source is still being written: %d more change(s) arrived. Stop its writers.".formatted(late));
        }
        if (!pursuit.trails.stream().allMatch(Trail::isCurrent)) {
            objections.add("a table of the source was altered meanwhile. Cut over again.");
        }
        return new Decision(
                List.copyOf(objections),
                drained,
                verdicts,
                rechecked,
                backups,
                Duration.between(started, Instant.now()));
    }

    private void judge(Verdict verdict, Pursuit pursuit) {
        String name = verdict.migration();
        if (!verdict.identical()) {
            objections.add("'%s' differs in %d row(s). Mend them with: verify --repair"
                    .formatted(name, verdict.missing() + verdict.extra() + verdict.different()));
        }
        Desk desk = new Desk(pursuit.plans, pursuit.plans.migration(name).targetDatabase());
        long noted = desk.read(look -> look.ledger().countNotes(desk.books.account(name))).entrySet().stream()
                .filter(count -> count.getKey().isReject())
                .mapToLong(Map.Entry::getValue)
                .sum();
        long rejects = Math.max(noted, verdict.rejected());
        if (rejects > verdict.toleratedRejects()) {
            objections.add("'%s' has %d rejected row(s), and tolerates %d. List them with: rejects"
                    .formatted(name, rejects, verdict.toleratedRejects()));
        }
    }

    private void stand(Instant since) {
        while (Instant.now().isBefore(since.plus(options.quiet()))) {
            if (options.run().stopping()) {
                throw new DecantException("it was stopped before its end. Run it again.");
            }
            LockSupport.parkNanos(10_000_000);
        }
    }
}
