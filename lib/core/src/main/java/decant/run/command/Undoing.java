package decant.run.command;

import static java.util.Objects.requireNonNull;

import decant.run.ledger.Books;
import decant.run.ledger.Entry;
import decant.run.ledger.Links;
import decant.run.ledger.TargetRows;
import decant.run.plan.Shape;
import decant.run.write.Remover;
import decant.store.Column;
import decant.store.Ledger;
import decant.store.Refused;
import decant.store.Table;
import decant.store.Transaction;
import decant.value.DecantException;
import decant.value.Key;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Empties accounts and deletes their rows, a page at a time, within one transaction. */
final class Undoing {
    private static final int PAGE = 10_000;
    private static final int MOST_ENTANGLED = 200_000;

    private final Books books;
    private final Transaction transaction;
    private final TargetRows target;
    private final boolean force;
    private final Set<String> replaced;
    private final Map<String, Long> removed;

    private record Owner(String account, Key key) {}

    /** @param replaced the accounts whose ids now belong to other rows, which must therefore stay */
    Undoing(Books books, Transaction transaction, boolean force, Set<String> replaced, Map<String, Long> removed) {
        this.books = books;
        this.transaction = transaction;
        this.target = new TargetRows(books, transaction);
        this.force = force;
        this.replaced = replaced;
        this.removed = removed;
    }

    /** @param accounts children first */
    void undo(List<String> accounts) {
        // A row that is still referred to waits for the next round. Those that are left refer to each other, or are
        // needed.
        Map<Owner, byte[]> left = new LinkedHashMap<>();
        for (long before = Long.MAX_VALUE, waiting = round(accounts, left, true);
                waiting > MOST_ENTANGLED;
                waiting = round(accounts, left, false)) {
            if (waiting >= before) {
                throw new DecantException(
                        "more than " + MOST_ENTANGLED
                                + " rows refer to each other or are needed by other rows, so nothing was removed. Clear those references first.");
            }
            before = waiting;
        }
        remove(left, false).forEach((owner, table) -> {
            throw new DecantException(
                    "rows of %s that these migrations did not create refer to the row of %s, so nothing was removed. Remove or re-point them first."
                            .formatted(table, books.show(owner.account(), owner.key())));
        });
        for (String account : accounts) {
            Stream.of(account, Books.claimsAccount(account))
                    .filter(books::has)
                    .forEach(name -> books.forget(transaction.ledger(), name));
        }
    }

    /** Goes from the highest key down, as rows mostly refer to older ones. Gives the number that had to wait. */
    private long round(List<String> accounts, Map<Owner, byte[]> left, boolean first) {
        long waiting = 0;
        left.clear();
        for (String account : accounts) {
            Ledger.Shelf<byte[]> entries = transaction.ledger().entries(books.account(account));
            for (NavigableMap<Key, byte[]> page = entries.pageBefore(null, PAGE);
                    !page.isEmpty();
                    page = entries.pageBefore(page.firstKey(), PAGE)) {
                Map<Owner, byte[]> owners = new LinkedHashMap<>();
                page.forEach((key, entry) -> owners.put(new Owner(account, key), entry));
                Set<Owner> blocked = remove(owners, first).keySet();
                waiting += blocked.size();
                if (waiting <= MOST_ENTANGLED) {
                    blocked.forEach(owner -> left.put(owner, requireNonNull(owners.get(owner))));
                }
                if (!blocked.isEmpty()) {
                    release(
                            blocked.stream()
                                    .map(owner -> requireNonNull(owners.get(owner)))
                                    .toList(),
                            accounts);
                }
            }
        }
        return waiting;
    }

    /** @param untouched whether this transaction has changed none of these rows, so that any change is the application's */
    private Map<Owner, String> remove(Map<Owner, byte[]> entries, boolean untouched) {
        Map<Owner, List<Entry.Part>> doomed = new LinkedHashMap<>();
        entries.forEach((owner, entry) -> doomed.put(
                owner,
                Entry.decode(entry).parts().stream()
                        .filter(part -> !part.adopted())
                        .toList()));
        Map<Entry.Part, Long> held = target.fingerprints(
                doomed.values().stream().flatMap(List::stream).toList(), true);
        doomed.replaceAll((owner, parts) -> parts.stream()
                .filter(part -> isOurs(owner, part, held.get(part), untouched))
                .toList());
        Map<Owner, String> blocked = new Remover<>(books, transaction, doomed)
                .removeOrStop("Nothing was removed. Remove the cause, and try again.");
        doomed.forEach((owner, parts) -> {
            if (!blocked.containsKey(owner)) {
                parts.forEach(part ->
                        removed.merge(books.shape(part.shape(), transaction).table(), 1L, Long::sum));
            }
        });
        return blocked;
    }

    private boolean isOurs(Owner owner, Entry.Part part, @Nullable Long held, boolean untouched) {
        if (held == null || held == part.stored()) {
            return held != null;
        }
        if (replaced.contains(owner.account())) {
            return false;
        }
        if (untouched && !force) {
            throw new DecantException(
                    "the row of %s in %s has been edited since it was migrated, so nothing was removed. To remove edited rows too, add --force."
                            .formatted(
                                    books.show(owner.account(), owner.key()),
                                    books.shape(part.shape(), transaction).table()));
        }
        return true;
    }

    /** Clears the nullable references that waiting rows hold to the same tables, so that cycles come apart. */
    private void release(List<byte[]> entries, List<String> accounts) {
        if (accounts.stream().anyMatch(replaced::contains)) {
            return;
        }
        Set<String> tables = accounts.stream()
                .flatMap(account -> books.shapesOf(account).stream())
                .map(Shape::table)
                .collect(Collectors.toSet());
        List<Links.Referrer> references = tables.stream()
                .map(books::table)
                .filter(Objects::nonNull)
                .flatMap(table -> books.links.referrers(table).stream())
                .toList();
        entries.stream()
                .flatMap(entry -> Entry.decode(entry).parts().stream())
                .filter(part -> !part.adopted())
                .collect(Collectors.groupingBy(Entry.Part::shape))
                .forEach((shape, parts) -> {
                    TargetRows.Layout layout = target.layout(shape);
                    if (layout != null
                            && layout.select().table().isKey(layout.select().key())) {
                        release(layout, parts, references);
                    }
                });
    }

    private void release(TargetRows.Layout layout, List<Entry.Part> parts, List<Links.Referrer> references) {
        Table table = layout.select().table();
        List<Column> key = layout.select().key();
        List<Column> columns = references.stream()
                .filter(reference -> reference.table().name().equals(table.name()))
                .flatMap(reference -> reference.columns().stream())
                .filter(Column::nullable)
                .distinct()
                .toList();
        List<@Nullable Object[]> rows = new ArrayList<>();
        target.read(
                layout,
                parts,
                Entry.Part::key,
                true,
                (part, row) -> rows.add(Arrays.copyOf(part.key().values().toArray(), key.size() + columns.size())));
        try (Transaction attempt = transaction.nested()) {
            attempt.update(table, key, columns, rows);
            attempt.commit();
        } catch (Refused e) {
            // A constraint forbids the NULL, so these rows must go together with those that they refer to.
        }
    }
}
