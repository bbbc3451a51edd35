package decant.run.write;

import static java.util.Objects.requireNonNull;

import decant.mapping.Migration;
import decant.run.ledger.Books;
import decant.run.ledger.Desk;
import decant.run.ledger.Entry;
import decant.run.ledger.TargetRows;
import decant.run.map.Item;
import decant.run.map.Mapped;
import decant.run.plan.Plan;
import decant.store.Ledger;
import decant.store.Transaction;
import decant.value.DecantException;
import decant.value.Key;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Removes the target rows of legacy rows that have left, under {@code mode echo}. */
public final class Echo {
    private static final int ROWS = 2000;

    private final Desk desk;
    private final Plan plan;
    private final Tally tally;

    public Echo(Desk desk, Plan plan, Tally tally) {
        this.desk = desk;
        this.plan = plan;
        this.tally = tally;
    }

    /** Throws if more than half of the rows have left, as after a wrong URL or filter. */
    public void refuseTooMany() {
        int account = desk.books.account(plan.name);
        long left = desk.read(
                look -> requireNonNull(look.ledger().countNotes(account).get(Ledger.Note.Kind.LEFT)));
        long before = left == 0
                ? 0
                : desk.read(look -> look.ledger().entries(account).count()) - tally.of(Item.Outcome.INSERTED);
        if (left * 2 > before) {
            throw new DecantException(
                    "%d of its %d rows have left the source, and echo deletes no more than half. Check the source's URL and the filter; if they are right, run with --force."
                            .formatted(left, before));
        }
    }

    /**
     * Removes those that it can, and says whether there were any.
     *
     * @param chosen the only keys to consider; null for all
     * @param last whether a row that others still refer to is rejected, or may yet follow them
     */
    public boolean remove(@Nullable Set<Key> chosen, boolean last) {
        Iterator<Key> left = chosen != null
                ? chosen.iterator()
                : desk.notedKeys(plan.name, null, note -> note.kind() == Ledger.Note.Kind.LEFT);
        long deleted = 0;
        while (left.hasNext()) {
            List<Key> keys = Stream.generate(() -> left.hasNext() ? left.next() : null)
                    .takeWhile(Objects::nonNull)
                    .limit(ROWS)
                    .toList();
            Map<Key, Ledger.Note> refused = new LinkedHashMap<>();
            long removed = desk.write(true, transaction -> remove(transaction, keys, last, refused));
            refused.forEach((key, why) -> tally.reject(plan.feed, key, why));
            tally.delete(removed);
            deleted += removed;
        }
        return deleted > 0;
    }

    private long remove(Transaction transaction, List<Key> keys, boolean last, Map<Key, Ledger.Note> refused) {
        desk.seize(transaction, plan.name);
        // Only a read under the lock shows that a row is still gone.
        List<Mapped> rows = plan.feed.keyed()
                ? new Refresh(desk, plan).read(keys)
                : keys.stream().map(Mapped::gone).toList();
        List<Item> items = new Batch(desk, transaction, plan, rows, false).items();
        items.removeIf(item -> item.storedNote == null
                || item.storedNote.kind() != Ledger.Note.Kind.LEFT
                || item.mapped.kind() == Mapped.Kind.ROWS
                || item.mapped.kind() == Mapped.Kind.REJECTED);
        items.forEach(Item::reset);
        Map<Entry.Part, Long> held = new TargetRows(desk.books, transaction)
                .fingerprints(
                        items.stream()
                                .flatMap(item -> item.previous.stream())
                                .filter(part -> !part.adopted())
                                .toList(),
                        true);
        Map<Item, List<Entry.Part>> doomed = new HashMap<>();
        for (Item item : items) {
            List<Entry.Part> present =
                    item.previous.stream().filter(held::containsKey).toList();
            boolean edited = present.stream().anyMatch(part -> requireNonNull(held.get(part)) != part.stored());
            if (!edited || plan.prefer() == Migration.Prefer.LEGACY) {
                doomed.put(item, present);
            } else if (last && plan.prefer() == Migration.Prefer.NEITHER) {
                item.note = Reconciler.conflict("was edited in the target");
            }
        }
        Map<Item, String> blocked = new Remover<>(desk.books, transaction, doomed)
                .removeOrStop("Remove the cause, or leave out mode echo.");
        blocked.forEach((item, table) -> item.note = last ? Remover.stillNeeded(table) : null);
        doomed.keySet().removeAll(blocked.keySet());
        forget(transaction, doomed.keySet());
        Bookkeeper keeper = new Bookkeeper(desk, transaction, plan, false);
        for (Item item : items) {
            if (item.note != null) {
                refused.put(item.key(), item.note);
            }
            keeper.record(item);
        }
        keeper.save();
        return doomed.size();
    }

    private void forget(Transaction transaction, Set<Item> removed) {
        String claims = Books.claimsAccount(plan.name);
        if (desk.books.has(claims)) {
            transaction
                    .ledger()
                    .entries(desk.books.account(claims))
                    .remove(removed.stream()
                            .flatMap(item -> item.previous.stream())
                            .filter(Entry.Part::root)
                            .map(Entry.Part::key)
                            .toList());
        }
        synchronized (desk.cache) {
            for (Item item : removed) {
                item.parts = List.of();
                desk.cache.put(desk.books.account(plan.name), item.key(), null);
            }
        }
    }
}
