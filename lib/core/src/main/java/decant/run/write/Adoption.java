package decant.run.write;

import decant.run.ledger.Books;
import decant.run.ledger.Entry;
import decant.run.ledger.TargetRows;
import decant.run.map.Draft;
import decant.run.map.Rejection;
import decant.run.map.Sought;
import decant.run.plan.Block;
import decant.run.plan.Plan;
import decant.store.Ledger;
import decant.store.Refused;
import decant.store.Transaction;
import decant.value.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the rows that the target already has for drafts with a {@code matchOn}. */
final class Adoption {
    private final Books books;
    private final Transaction transaction;

    Adoption(Books books, Transaction transaction) {
        this.books = books;
        this.transaction = transaction;
    }

    /** The drafts are new ones of one block, in key order. */
    void match(Block block, List<Draft> drafts) {
        Map<Key, List<Draft>> byValues = new LinkedHashMap<>();
        for (Draft draft : drafts) {
            draft.followLinks();
            if (IntStream.of(block.matchOn)
                    .mapToObj(i -> draft.row[i])
                    .noneMatch(value -> value == null || value instanceof Draft || value instanceof Sought)) {
                byValues.computeIfAbsent(Key.at(draft.row, block.matchOn), values -> new ArrayList<>(1))
                        .add(draft);
            }
        }
        TargetRows.Layout layout = TargetRows.Layout.of(block);
        Map<Key, List<@Nullable Object[]>> found = new HashMap<>();
        transaction.matching(
                layout.select(),
                block.columnsAt(block.matchOn),
                byValues.keySet(),
                true,
                (values, row) -> found.computeIfAbsent(values, absent -> new ArrayList<>(1))
                        .add(row));
        Plan plan = drafts.get(0).item.plan;
        Map<Key, Key> owners = block == plan.root()
                ? owners(
                        plan,
                        found.values().stream()
                                .map(rows -> layout.key(rows.get(0)))
                                .toList())
                : null;
        byValues.forEach((values, alike) -> {
            List<@Nullable Object[]> rows = found.getOrDefault(values, List.of());
            for (Draft draft : alike) {
                if (rows.size() > 1) {
                    reject(
                            draft,
                            values,
                            "matches several rows of " + block.table.name(),
                            "Match on columns that are unique.");
                } else if (rows.isEmpty() && draft != alike.get(0)) {
                    // Written one after the other, they fare as they would in different batches.
                    throw new Refused(
                            "matches a row that the same legacy row gives",
                            "",
                            "two of its rows agree in the matchOn columns",
                            -1);
                } else if (!rows.isEmpty()) {
                    adopt(draft, values, layout.key(rows.get(0)), layout.fingerprint(rows.get(0)), owners);
                }
            }
        });
    }

    /** Records whose row each is, so that no second legacy row can adopt it and vanish. */
    void claim(Plan plan, List<Draft> roots) {
        // Apart and in order, the ids that were found and those that were drawn seldom share a pack with another
        // batch's.
        roots.stream().collect(Collectors.groupingBy(Draft::isAdopted)).values().forEach(alike -> {
            Map<Key, byte[]> claims = new TreeMap<>();
            alike.forEach(draft -> claims.put(draft.key(), draft.item.key().bytes()));
            claims(plan).remove(claims.keySet());
            claims(plan).add(claims);
        });
    }

    private void adopt(Draft draft, Key values, Key key, long held, @Nullable Map<Key, Key> owners) {
        Key owner = owners == null ? null : owners.putIfAbsent(key, draft.item.key());
        if (owner != null && !owner.equals(draft.item.key())) {
            reject(
                    draft,
                    values,
                    "matches the row of another legacy row",
                    "That is " + draft.item.plan.feed.show(owner) + ". Merge the two with distinct.");
            return;
        }
        draft.becomes(
                new Entry.Part(
                        draft.block.shape.id(),
                        draft.piece.path,
                        key,
                        held,
                        held,
                        draft.block == draft.item.plan.root(),
                        true),
                true);
        draft.item.count("adopted: a row of " + draft.block.table.name());
    }

    private Map<Key, Key> owners(Plan plan, List<Key> keys) {
        Map<Key, Key> owners = new HashMap<>();
        books.entries(transaction, Books.claimsAccount(plan.name), keys, false)
                .forEach((key, owner) -> owners.put(key, Key.fromBytes(owner)));
        return owners;
    }

    private Ledger.Shelf<byte[]> claims(Plan plan) {
        return transaction.ledger().entries(books.account(Books.claimsAccount(plan.name)));
    }

    private static void reject(Draft draft, Key values, String reason, String next) {
        Ledger.Note note = Rejection.note(
                draft.block.fields.get(draft.block.matchOn[0]).label(),
                values.toString(),
                reason,
                "'" + values + "' " + reason + ". " + next);
        draft.item.reject(note.as(Ledger.Note.Kind.REFUSED, 0));
    }
}
