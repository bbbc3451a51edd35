package decant.run.command;

import static java.util.Objects.requireNonNull;

import decant.run.Counts;
import decant.run.RunOptions;
import decant.run.ledger.Books;
import decant.run.ledger.Desk;
import decant.run.ledger.Recovery;
import decant.run.load.Identity;
import decant.run.load.Loader;
import decant.run.map.Item;
import decant.run.plan.Order;
import decant.run.plan.Plan;
import decant.run.read.Feed;
import decant.run.statement.Pairing;
import decant.run.statement.StatementLoad;
import decant.run.work.Crew;
import decant.run.write.Echo;
import decant.run.write.Sequences;
import decant.run.write.Tally;
import decant.store.Ledger;
import decant.value.Key;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One migration's part in a run: which rows to read, and what to record once they are through. */
final class Load {
    final Plan plan;
    final Tally tally;
    private final Desk desk;
    private final Crew crew;
    private final RunOptions options;
    private final Recovery recovery;
    private final Feed feed;
    private final Loader loader;
    private final @Nullable StatementLoad statement;
    private final Passes passes;

    Load(Desk desk, Plan plan, Crew crew, Recovery recovery, Function<String, @Nullable Tally> tallies) {
        this.desk = desk;
        this.plan = plan;
        this.crew = crew;
        this.options = crew.options;
        this.recovery = recovery;
        this.feed = plan.feed;
        this.tally = requireNonNull(tallies.apply(plan.name));
        this.loader = new Loader(desk, plan, tallies, () -> progressed(tally.counts()));
        this.passes = new Passes(desk, plan, crew, recovery, loader, tally, this::progressed);
        Pairing pairing = Pairing.of(plan);
        this.statement = pairing == null ? null : new StatementLoad(desk, pairing, crew, recovery, tally);
    }

    boolean stopped() {
        return passes.stopped;
    }

    /** Everything that must precede the first row of its group. */
    void open() {
        Identity identity = new Identity(desk, plan);
        recovery.run(() -> {
            if (desk.write(true, loader::open)) {
                desk.fresh.add(plan.name);
            } else if (!options.isForced() && !plan.isStatement()) {
                identity.confirm();
            }
            Map<String, @Nullable Key> facts = new HashMap<>();
            facts.put(Books.SOURCE, identity.ofSource());
            if (plan.signature() == null
                    || !Objects.equals(plan.signature(), desk.books.fact(plan.name, Books.SIGNATURE))) {
                facts.put(Books.SIGNATURE, plan.signature());
                Books.ALL_POSITIONS.forEach(name -> facts.put(name, null));
            }
            desk.record(plan.name, facts);
        });
        hooks(plan.migration.policy().before());
        passes.stopped = statement != null && !statement.open();
        if (!options.isDryRun()) {
            recovery.run(() -> Sequences.advanceAhead(plan));
        }
    }

    void read() {
        if (statement != null && !passes.stopped && plan.echoes() && !options.partial()) {
            passes.stopped = !statement.removeSurplus();
        }
        passes.read();
    }

    boolean lookAgain() {
        return passes.lookAgain();
    }

    /** Whether a row that failed may have depended on one that came later in the same pass. */
    boolean deservesSecondLook() {
        boolean cyclic = desk.order.groupOf(plan.name).size() > 1
                || desk.order.refersWithinGroup(plan.name)
                || plan.blocks.stream()
                        .flatMap(Order::copiedForeignKeys)
                        .anyMatch(key -> key.parent().equals(key.table()));
        return cyclic || (tally.refused() > 0 && tally.of(Item.Outcome.UPDATED) > 0);
    }

    /** Records the pass as done. */
    void close() {
        // A store with one writer has no sequences, and a long transaction shuts its readers out.
        if (!options.isDryRun() && (plan.target.writesInParallel() || !desk.isSingle())) {
            recovery.run(() -> Sequences.advancePast(plan));
        }
        if (passes.stopped) {
            return;
        }
        runAfterHooks();
        if (statement != null) {
            statement.close();
        }
        if (!options.partial()) {
            Map<String, @Nullable Key> facts = new HashMap<>();
            facts.put(Books.POSITIONS, feed.watches.isEmpty() ? null : passes.positions);
            facts.put(Books.RESUME_AFTER, null);
            facts.put(Books.POSITIONS_OF_PASS, null);
            recovery.run(() -> desk.record(plan.name, facts));
        }
    }

    void runAfterHooks() {
        hooks(plan.migration.policy().after());
    }

    /** Whether it may delete at all: a slice or a limit says nothing about the rows outside it. */
    boolean echoes() {
        return plan.echoes() && !passes.stopped && (passes.chosen != null || !options.partial());
    }

    void refuseTooManyDeletes() {
        if (passes.chosen == null && !options.isForced()) {
            recovery.run(() -> new Echo(desk, plan, tally).refuseTooMany());
        }
    }

    boolean removeLeft(boolean last) {
        if (statement != null) {
            return statement.removeBlocked(last);
        }
        return recovery.get(() -> new Echo(desk, plan, tally).remove(passes.chosen, last));
    }

    void release() {
        if (statement != null) {
            statement.release();
        }
    }

    void reportLeft() {
        if (!desk.fresh.contains(plan.name)) {
            Map<Ledger.Note.Kind, Long> notes =
                    recovery.get(() -> desk.read(look -> look.ledger().countNotes(desk.books.account(plan.name))));
            tally.note(
                    "kept: rows that have left the source or its filter",
                    requireNonNull(notes.get(Ledger.Note.Kind.LEFT)));
        }
    }

    private void hooks(List<String> statements) {
        if (statements.isEmpty() || options.isDryRun()) {
            return;
        }
        recovery.run(() -> desk.write(transaction -> {
            desk.share(transaction, plan.name);
            plan.migration.origin().within(() -> {
                statements.forEach(transaction::execute);
                return true;
            });
        }));
    }

    private void progressed(Counts counts) {
        options.listener().progressed(plan.name, counts);
        Key last = loader.committed();
        if (last != null) {
            options.listener().reached(plan.name, () -> desk.books.show(plan.name, last));
        }
        if (options.failsFast() && counts.rejected() > options.tolerated(plan.migration) && !deservesSecondLook()) {
            crew.halt();
        }
    }
}
