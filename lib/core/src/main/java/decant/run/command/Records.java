package decant.run.command;

import static java.util.Objects.requireNonNull;

import decant.mapping.Migration;
import decant.run.Counts;
import decant.run.Reject;
import decant.run.Status;
import decant.run.TableResult;
import decant.run.ledger.Books;
import decant.run.ledger.Desk;
import decant.run.map.Rejection;
import decant.run.plan.Plans;
import decant.run.schema.Deferral;
import decant.store.Ledger;
import decant.store.Target;
import decant.store.Transaction;
import decant.value.Key;
import decant.value.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the ledger says of past runs. */
public final class Records {
    private static final int HISTORY_SHOWN = 10;
    private static final int HISTORY_KEPT = 1000;
    private static final int PAGE = 5000;

    private final Plans plans;
    private final Map<String, Books> books = new HashMap<>();

    public Records(Plans plans) {
        this.plans = plans;
    }

    public Status status() {
        List<Status.Standing> standings =
                plans.all().stream().map(this::standing).toList();
        boolean running = false;
        for (Books target : books.values()) {
            try (Target.RunLock lock = target.target.tryLock()) {
                running |= lock == null;
            }
        }
        List<String> deferred = books.values().stream()
                .flatMap(target -> Deferral.owed(target.target).stream())
                .map(Object::toString)
                .toList();
        return new Status(standings, running, deferred);
    }

    /** Each stored reject of the chosen migrations, in key order. */
    public void rejects(Collection<String> only, Consumer<Reject> each) {
        for (Migration migration : plans.choose(only)) {
            Books known = books(migration);
            String name = migration.name();
            if (known.has(name)) {
                try (Transaction look = known.target.look()) {
                    Desk.<Ledger.Note>pages(after ->
                                    look.ledger().notes(known.account(name)).page(after, PAGE))
                            .forEach(page -> page.forEach((key, note) -> {
                                if (note.kind().isReject()) {
                                    each.accept(Rejection.reject(name, known.show(name, key), note));
                                }
                            }));
                }
            }
        }
    }

    static boolean addRun(Desk desk, Ledger ledger, Instant started, List<TableResult> results) {
        for (TableResult result : results) {
            Counts counts = result.counts();
            Key record = Key.of(
                    started,
                    result.elapsed(),
                    result.state().name(),
                    counts.inserted(),
                    counts.updated(),
                    counts.unchanged(),
                    counts.skipped(),
                    counts.rejected(),
                    counts.deleted());
            Ledger.Shelf<byte[]> runs = ledger.runs(desk.books.account(result.migration()));
            runs.remove(List.of(Key.of(desk.epoch()), Key.of(desk.epoch() - HISTORY_KEPT)));
            runs.add(Map.of(Key.of(desk.epoch()), record.bytes()));
        }
        return true;
    }

    private Status.Standing standing(Migration migration) {
        Books known = books(migration);
        String name = migration.name();
        if (!known.has(name)) {
            return new Status.Standing(name, 0, 0, 0, 0, null, null, List.of());
        }
        try (Transaction look = known.target.look()) {
            int account = known.account(name);
            Map<Ledger.Note.Kind, Long> notes = look.ledger().countNotes(account);
            Function<Ledger.Note.Kind, Long> count = kind -> notes.getOrDefault(kind, 0L);
            Key resumeAfter = known.fact(name, Books.RESUME_AFTER);
            Key positions = known.fact(name, Books.POSITIONS);
            return new Status.Standing(
                    name,
                    look.ledger().entries(account).count(),
                    count.apply(Ledger.Note.Kind.REJECTED) + count.apply(Ledger.Note.Kind.REFUSED),
                    count.apply(Ledger.Note.Kind.WAITING),
                    count.apply(Ledger.Note.Kind.LEFT),
                    resumeAfter == null ? null : known.show(name, resumeAfter),
                    positions == null || positions.first() == null ? null : Texts.show(positions.first()),
                    look.ledger().runs(account).pageBefore(null, HISTORY_SHOWN).descendingMap().entrySet().stream()
                            .map(run -> pastRun(
                                    run.getKey(), Key.fromBytes(run.getValue()).values()))
                            .toList());
        }
    }

    private static Status.PastRun pastRun(Key run, List<@Nullable Object> values) {
        long[] counts = values.stream().skip(3).mapToLong(Long.class::cast).toArray();
        return new Status.PastRun(
                (Long) requireNonNull(run.first()),
                (Instant) requireNonNull(values.get(0)),
                (Duration) requireNonNull(values.get(1)),
                TableResult.State.valueOf(String.valueOf(values.get(2))),
                new Counts(counts[0], counts[1], counts[2], counts[3], counts[4], counts[5], Map.of()));
    }

    private Books books(Migration migration) {
        return books.computeIfAbsent(migration.targetDatabase(), database -> new Books(plans, database));
    }
}
