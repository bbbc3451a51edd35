package decant.run.write;

import static java.util.Objects.requireNonNull;

import decant.run.ledger.Books;
import decant.run.ledger.Entry;
import decant.run.map.Item;
import decant.run.map.Mapped;
import decant.run.plan.Plan;
import decant.run.read.Legacy;
import decant.run.read.LegacyReader;
import decant.store.Ledger;
import decant.store.Transaction;
import decant.value.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hands a target row on from one legacy duplicate to another, when another has become the winner. */
final class Duplicates {
    private static final Ledger.Note LOSER =
            new Ledger.Note(Ledger.Note.Kind.WAITING, 0, "", null, "is a duplicate", "is a duplicate");

    private final Books books;
    private final Transaction transaction;
    private final Map<Item, Item> donors = new HashMap<>();

    Duplicates(Books books, Transaction transaction) {
        this.books = books;
        this.transaction = transaction;
    }

    /** Gives each winner that has no rows those of a duplicate that does. */
    void inherit(Plan plan, List<Item> items) {
        if (plan.feed.distinct.length == 0) {
            return;
        }
        List<Item> heirs = items.stream()
                .filter(item -> item.mapped.kind() == Mapped.Kind.ROWS && item.previous.isEmpty())
                .filter(item -> !item.mapped.rivals().isEmpty() || formerWinner(item) != null)
                .toList();
        Set<Key> formerWinners = heirs.stream()
                .map(Duplicates::formerWinner)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        Set<Key> gone = LegacyReader.read(plan.feed, formerWinners).stream()
                .filter(row -> row.values() == null)
                .map(Legacy::key)
                .collect(Collectors.toSet());
        Function<Item, List<Key>> candidates = heir -> Stream.concat(
                        heir.mapped.rivals().stream(),
                        Stream.ofNullable(formerWinner(heir)).filter(gone::contains))
                .toList();
        Set<Key> keys =
                heirs.stream().flatMap(heir -> candidates.apply(heir).stream()).collect(Collectors.toSet());
        Map<Key, byte[]> entries = new HashMap<>(books.entries(transaction, plan.name, keys, false));
        for (Item heir : heirs) {
            for (Key key : candidates.apply(heir)) {
                byte[] bytes = entries.remove(key);
                Entry entry = bytes == null ? Entry.EMPTY : Entry.decode(bytes);
                if (!entry.parts().isEmpty()) {
                    Item donor = new Item(
                            plan,
                            gone.contains(key) ? Mapped.gone(key) : Mapped.skipped(key, "duplicate", heir.key()),
                            false);
                    donor.stored = entry;
                    donor.storedNote = transaction
                            .ledger()
                            .notes(books.account(plan.name))
                            .get(List.of(key), false)
                            .get(key);
                    heir.previous = entry.parts();
                    donors.put(heir, donor);
                    break;
                }
            }
        }
    }

    /** Empties the duplicates whose rows have been taken over, and gives those of them that are not in the batch. */
    List<Item> settle(List<Item> items) {
        List<Item> outside = new ArrayList<>();
        donors.forEach((heir, donor) -> {
            if (heir.parts.isEmpty() || !items.contains(heir)) {
                return;
            }
            Item inBatch = items.stream()
                    .filter(item -> item.plan == donor.plan && item.key().equals(donor.key()))
                    .findFirst()
                    .orElse(null);
            if (inBatch == null) {
                donor.reset();
                outside.add(donor);
            }
            (inBatch == null ? donor : inBatch).parts = List.of();
        });
        Stream.concat(items.stream(), outside.stream())
                .filter(item -> item.mapped.winner() != null)
                .forEach(loser -> {
                    Key winner = requireNonNull(loser.mapped.winner());
                    // A loser that holds a row waits for its winner to take it, unless the winner has one of its own.
                    byte[] entry = loser.parts.isEmpty()
                            ? null
                            : books.entries(transaction, loser.plan.name, List.of(winner), false)
                                    .get(winner);
                    loser.note = entry != null && !Entry.decode(entry).parts().isEmpty() ? null : LOSER;
                });
        return outside;
    }

    private static @Nullable Key formerWinner(Item item) {
        return item.stored == null ? null : item.stored.winner();
    }
}
