package decant.run.write;

import decant.run.ledger.Desk;
import decant.run.ledger.Entry;
import decant.run.map.Item;
import decant.run.map.Mapped;
import decant.run.plan.Plan;
import decant.store.Ledger;
import decant.store.Transaction;
import decant.value.Key;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects the changes that a batch makes to one account, and writes them in bulk. */
public final class Bookkeeper {
    public static final Ledger.Note LEFT = new Ledger.Note(
            Ledger.Note.Kind.LEFT,
            0,
            "",
            null,
            "has left the source or its filter",
            "has left the source or its filter");

    private final Desk desk;
    private final Transaction transaction;
    private final Plan plan;
    private final boolean restamp;
    private final Changes<byte[]> entries = new Changes<>();
    private final Changes<Ledger.Note> notes = new Changes<>();
    private boolean wroteRows;

    private static final class Changes<V> {
        final List<Key> removed = new ArrayList<>();
        final Map<Key, V> added = new LinkedHashMap<>();

        void replace(Key key, boolean exists, @Nullable V value) {
            if (exists) {
                removed.add(key);
            }
            if (value != null) {
                added.put(key, value);
            }
        }

        boolean saveTo(Ledger.Shelf<V> shelf) {
            shelf.remove(removed);
            shelf.add(added);
            return !removed.isEmpty() || !added.isEmpty();
        }
    }

    public Bookkeeper(Desk desk, Transaction transaction, Plan plan, boolean restamp) {
        this.desk = desk;
        this.transaction = transaction;
        this.plan = plan;
        this.restamp = restamp;
    }

    public void record(Item item) {
        boolean leaving = item.mapped.kind() == Mapped.Kind.GONE || item.mapped.kind() == Mapped.Kind.SKIPPED;
        if (leaving && item.note == null && !item.parts.isEmpty()) {
            item.note = LEFT;
        }
        wroteRows |= item.outcome == Item.Outcome.INSERTED || item.outcome == Item.Outcome.UPDATED;
        Entry stored = item.stored;
        Key winner = item.mapped.winner();
        if (item.outcome == Item.Outcome.GONE && item.parts.isEmpty()) {
            entries.replace(item.key(), stored != null, null);
        } else if (!plan.direct
                && (stored == null || !stored.parts().equals(item.parts) || !Objects.equals(stored.winner(), winner))) {
            boolean early = item.pulled || (desk.marksInserts() && item.outcome == Item.Outcome.INSERTED);
            entries.replace(
                    item.key(), stored != null, new Entry(item.parts, winner, early ? desk.epoch() : 0).encode());
        }
        Ledger.Note note = item.note;
        Ledger.Note before = item.storedNote;
        if (note == null ? before != null : before == null || restamp || !note.equals(before.as(before.kind(), 0))) {
            notes.replace(item.key(), before != null, note == null ? null : note.as(note.kind(), desk.epoch()));
        }
    }

    /** Says whether anything has changed, in the ledger or in the target. */
    public boolean save() {
        int account = desk.books.account(plan.name);
        boolean entered = entries.saveTo(transaction.ledger().entries(account));
        return notes.saveTo(transaction.ledger().notes(account)) || entered || wroteRows;
    }
}
