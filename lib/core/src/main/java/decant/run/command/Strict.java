package decant.run.command;

import static java.util.Objects.requireNonNull;

import decant.run.TableResult;
import decant.run.ledger.Desk;
import decant.store.Ledger;
import decant.store.Transaction;
import decant.value.DecantException;
import decant.value.Key;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Makes a group's pass all or nothing. Its rejects are kept even so, as they say what to mend. */
final class Strict {
    private static final int MOST_KEPT = 10_000;

    private final Function<String, Desk> desks;
    private final Outcomes outcomes;
    private final List<String> members;

    Strict(Function<String, Desk> desks, Outcomes outcomes, List<String> members) {
        this.desks = desks;
        this.outcomes = outcomes;
        this.members = members;
    }

    void run(Runnable pass) {
        Map<String, Map<Key, Ledger.Note>> rejects = new HashMap<>();
        boolean kept = allOrNothing(members.stream().map(desks).distinct().toList(), () -> {
            pass.run();
            boolean sound = members.stream().allMatch(outcomes::isSound);
            if (sound && members.stream().map(outcomes::result).anyMatch(TableResult::tooManyRejects)) {
                members.forEach(name -> rejects.put(
                        name, desks.apply(name).read(look -> notes(look, name).page(null, MOST_KEPT))));
            }
            return sound && rejects.isEmpty();
        });
        if (kept) {
            return;
        }
        for (String name : members) {
            outcomes.end(
                    name,
                    TableResult.State.ROLLED_BACK,
                    new DecantException(
                            "the run is strict, so none of its rows were kept. Mend the rejects and run again."));
            requireNonNull(outcomes.tally(name)).undoWrites();
        }
        rejects.forEach((name, notes) -> desks.apply(name).write(transaction -> {
            desks.apply(name).share(transaction, name);
            notes.values().removeIf(note -> !note.kind().isReject());
            notes(transaction, name).remove(notes.keySet());
            notes(transaction, name).add(notes);
        }));
    }

    /** No target commits before the work is done in all of them. */
    private static boolean allOrNothing(List<Desk> targets, BooleanSupplier work) {
        return targets.isEmpty()
                ? work.getAsBoolean()
                : targets.get(0).allOrNothing(() -> allOrNothing(targets.subList(1, targets.size()), work));
    }

    private Ledger.Shelf<Ledger.Note> notes(Transaction transaction, String name) {
        return transaction.ledger().notes(desks.apply(name).books.account(name));
    }
}
