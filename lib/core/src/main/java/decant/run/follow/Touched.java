package decant.run.follow;

import decant.run.ledger.Desk;
import decant.run.ledger.Entry;
import decant.run.plan.Plan;
import decant.run.read.LegacyReader;
import decant.run.work.Retry;
import decant.store.Ledger;
import decant.value.Key;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** The legacy rows of one migration that some changes touch. */
final class Touched {
    final Set<Key> keys = new HashSet<>();

    /** For each row that has a new key, those that it has had, latest first. The ledger may know it by any. */
    private final Map<Key, Deque<Key>> origins = new HashMap<>();

    void rekey(Key before, Key after) {
        Deque<Key> former = Objects.requireNonNullElseGet(origins.remove(before), ArrayDeque::new);
        former.addFirst(before);
        origins.put(after, former);
    }

    /**
     * Lets a row with a new key keep its target rows, and so its id. An entry moves only from a key that has gone to
     * one without rows, so a change that is heard twice moves nothing.
     */
    void moveEntries(Desk desk, Plan plan) {
        // Where the id is the key, other rows may hold the old one; echo can replace the row once they have moved.
        boolean replaced = plan.root().generated < 0 && plan.echoes();
        if (origins.isEmpty() || replaced || plan.root().matchOn.length > 0) {
            return;
        }
        int account = desk.books.account(plan.name);
        Retry.briefly(() -> desk.write(true, transaction -> {
            desk.seize(transaction, plan.name);
            Ledger.Shelf<byte[]> shelf = transaction.ledger().entries(account);
            Map<Key, byte[]> left = withRows(
                    shelf, origins.values().stream().flatMap(Deque::stream).toList());
            LegacyReader.read(plan.feed, left.keySet()).stream()
                    .filter(row -> row.values() != null)
                    .forEach(row -> left.remove(row.key()));
            Set<Key> taken = withRows(shelf, origins.keySet()).keySet();
            Map<Key, byte[]> moved = new TreeMap<>();
            Set<Key> vacated = new HashSet<>();
            origins.forEach((key, former) -> former.stream()
                    .filter(origin -> !taken.contains(key) && left.containsKey(origin))
                    .findFirst()
                    .ifPresent(origin -> {
                        vacated.addAll(List.of(origin, key));
                        moved.put(key, left.remove(origin));
                    }));
            shelf.remove(vacated);
            shelf.add(moved);
            return true;
        }));
    }

    private static Map<Key, byte[]> withRows(Ledger.Shelf<byte[]> shelf, Collection<Key> keys) {
        Map<Key, byte[]> entries = shelf.get(keys, false);
        entries.values().removeIf(entry -> Entry.decode(entry).parts().isEmpty());
        return entries;
    }
}
