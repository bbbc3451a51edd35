package decant.run.write;

import decant.run.ledger.Desk;
import decant.run.ledger.Entry;
import decant.run.ledger.Links;
import decant.run.map.Rejection;
import decant.run.map.Wanted;
import decant.run.plan.Plan;
import decant.run.read.Keys;
import decant.store.Ledger;
import decant.store.Select;
import decant.store.Transaction;
import decant.value.Key;
import decant.value.ObjectId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds new ids for legacy keys, a batch at a time: in the key cache first, and then in the ledger. */
public final class Ids {
    private static final int MOST_DUPLICATE_HOPS = 8;

    private final Desk desk;
    private final Transaction transaction;

    public Ids(Desk desk, Transaction transaction) {
        this.desk = desk;
        this.transaction = transaction;
    }

    /** For rows of a migration that is not being written, whose ids can therefore be cached. */
    void resolve(String migration, List<Wanted> all) {
        if (!desk.books.has(migration)) {
            return;
        }
        int account = desk.books.account(migration);
        List<Wanted> missed = new ArrayList<>();
        synchronized (desk.cache) {
            for (Wanted wanted : all) {
                wanted.id = desk.cache.get(account, wanted.key);
                if (wanted.id == null) {
                    missed.add(wanted);
                }
            }
        }
        Map<Key, Object> found =
                find(migration, missed.stream().map(wanted -> wanted.key).collect(Collectors.toSet()));
        synchronized (desk.cache) {
            found.forEach((key, id) -> desk.cache.put(account, key, id));
        }
        missed.forEach(wanted -> wanted.id = found.get(wanted.key));
        explain(migration, missed.stream().filter(wanted -> wanted.id == null).toList());
    }

    /** The ids of those keys that have one. A duplicate has its winner's. */
    public Map<Key, Object> find(String migration, Set<Key> keys) {
        Map<Key, Object> ids = inLedger(migration, keys, MOST_DUPLICATE_HOPS);
        Links.Referent referent = desk.books.links.referent(migration);
        if (ids.size() < keys.size() && referent != null && referent.keyKinds().equals("f")) {
            // Applications often keep a reference to an ObjectId as its text.
            Map<Key, Key> texts = new HashMap<>();
            keys.stream().filter(key -> !ids.containsKey(key)).forEach(key -> {
                ObjectId id = key.first() instanceof String text ? ObjectId.parse(text) : null;
                if (id != null) {
                    texts.put(key, Key.of(id));
                }
            });
            respell(migration, texts, ids);
        }
        Plan parent = desk.plans.made(migration);
        if (ids.size() < keys.size()
                && parent != null
                && Keys.kinds(parent.feed.select.key()).contains("t")) {
            // To its own database, 'abc' may well refer to 'ABC'.
            Select select = parent.feed.select.only(parent.feed.select.key());
            Map<Key, Key> spellings = new HashMap<>();
            List<Key> missing =
                    keys.stream().filter(key -> !ids.containsKey(key)).toList();
            parent.feed.matching(select, select.key(), missing, (key, row) -> spellings.putIfAbsent(key, Key.of(row)));
            spellings.entrySet().removeIf(spelling -> spelling.getKey().equals(spelling.getValue()));
            respell(migration, spellings, ids);
        }
        return ids;
    }

    private void respell(String migration, Map<Key, Key> spellings, Map<Key, Object> ids) {
        Map<Key, Object> respelled = inLedger(migration, new HashSet<>(spellings.values()), MOST_DUPLICATE_HOPS);
        spellings.forEach((key, spelling) -> ids.compute(key, (same, none) -> respelled.get(spelling)));
    }

    /** Says for each missing row what the ledger knows of it. */
    void explain(String migration, List<Wanted> missing) {
        if (missing.isEmpty() || !desk.books.has(migration)) {
            return;
        }
        Set<Key> keys = missing.stream().map(wanted -> wanted.key).collect(Collectors.toSet());
        Map<Key, Ledger.Note> notes =
                transaction.ledger().notes(desk.books.account(migration)).get(keys, false);
        keys.removeAll(notes.keySet());
        Map<Key, byte[]> seen = desk.books.entries(transaction, migration, keys, false);
        missing.forEach(wanted -> wanted.whyMissing = why(notes.get(wanted.key), seen.containsKey(wanted.key)));
    }

    static String why(Ledger.@Nullable Note note, boolean seen) {
        if (note != null && note.kind().isReject()) {
            return "That row was rejected: " + Rejection.cited(note)
                    + ". Fix it and run again; this row will be retried.";
        }
        return note != null || seen
                ? "That row was skipped. Add .orNull() or .orSkip() if that is to be expected."
                : "";
    }

    private Map<Key, Object> inLedger(String migration, Set<Key> keys, int hops) {
        Map<Key, Object> ids = new HashMap<>();
        Map<Key, Key> winners = new HashMap<>();
        desk.books.entries(transaction, migration, keys, false).forEach((key, bytes) -> {
            Entry entry = Entry.decode(bytes);
            ids.compute(key, (same, none) -> Entry.idAmong(entry.parts()));
            if (entry.winner() != null && hops > 0) {
                winners.put(key, entry.winner());
            }
        });
        if (!winners.isEmpty()) {
            Map<Key, Object> theirs = inLedger(migration, new HashSet<>(winners.values()), hops - 1);
            winners.forEach((key, winner) -> ids.compute(key, (same, own) -> theirs.getOrDefault(winner, own)));
        }
        return ids;
    }
}
