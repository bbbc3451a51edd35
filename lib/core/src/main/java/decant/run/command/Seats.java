package decant.run.command;

import static java.util.Objects.requireNonNull;

import decant.mapping.Migration;
import decant.run.TableResult;
import decant.run.ledger.Desk;
import decant.run.ledger.Recovery;
import decant.run.plan.Plan;
import decant.run.schema.Deferral;
import decant.run.statement.RunContext;
import decant.run.work.Crew;
import decant.run.work.Retry;
import decant.store.Transaction;
import decant.value.DecantException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The targets of a run, for as long as it holds their locks. */
final class Seats implements AutoCloseable {
    /** @param rehearsal a dry run's one transaction */
    record Seat(Desk desk, Recovery recovery, @Nullable Transaction rehearsal) {}

    private final Crew crew;
    private final RunContext context;
    private final Map<String, Seat> seats = new TreeMap<>();
    private final List<Deferral> deferrals = new ArrayList<>();

    Seats(Crew crew, RunContext context) {
        this.crew = crew;
        this.context = context;
    }

    boolean isEmpty() {
        return seats.isEmpty();
    }

    Seat of(Migration migration) {
        return requireNonNull(seats.get(migration.targetDatabase()));
    }

    void take(Desk desk, Set<Plan> entering) {
        Recovery recovery = new Recovery(desk, crew);
        seats.put(desk.books.database, new Seat(desk, recovery, null));
        desk.books.links.describeForRemoval(
                entering.stream().map(plan -> plan.name).toList());
        if (crew.options.isDryRun()) {
            Transaction rehearsal = desk.books.target.rehearse();
            seats.put(desk.books.database, new Seat(desk, recovery, rehearsal));
            desk.within(rehearsal);
        }
        recovery.run(() -> desk.write(transaction -> {
            desk.books.enter(transaction.ledger(), entering, crew.options.isDryRun());
            desk.startEpoch(transaction.ledger());
            // A writer of the last run may have committed just before it was shut out.
            desk.books.read(transaction.ledger());
        }));
        // A statement deletes rows even in its first run.
        desk.books.links.describeForRemoval(entering.stream()
                .filter(Plan::isStatement)
                .map(plan -> plan.name)
                .toList());
        context.seated.put(desk.books.database, desk);
    }

    /** Drops the constraints that these plans can do without. */
    void defer(List<Plan> loading) {
        seats.forEach((database, seat) -> {
            Deferral deferral = new Deferral(seat.desk(), seat.recovery(), crew);
            deferrals.add(deferral);
            deferral.drop(loading.stream()
                    .filter(plan -> plan.migration.targetDatabase().equals(database))
                    .toList());
        });
    }

    void restoreDeferred() {
        deferrals.forEach(Deferral::restore);
    }

    /** Adds each result to the history in its migration's target. */
    void record(Instant started, List<TableResult> results) {
        seats.forEach((database, seat) -> {
            Desk desk = seat.desk();
            List<TableResult> own = results.stream()
                    .filter(result -> desk.plans
                                    .migration(result.migration())
                                    .targetDatabase()
                                    .equals(database)
                            && desk.books.has(result.migration()))
                    .toList();
            try {
                Retry.briefly(() ->
                        desk.write(true, transaction -> Records.addRun(desk, transaction.ledger(), started, own)));
            } catch (DecantException e) {
                crew.options.listener().noticed("the run could not be added to the history: " + e.getMessage());
            }
        });
    }

    @Override
    public void close() {

        seats.values().forEach(Seats::leave);
    }

    private static void leave(Seat seat) {
        try (Recovery lock = seat.recovery()) {
            if (seat.rehearsal() != null) {
                seat.rehearsal().close();
            }
        }
    }
}
