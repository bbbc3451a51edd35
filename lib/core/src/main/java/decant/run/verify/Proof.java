package decant.run.verify;

import static java.util.Objects.requireNonNull;

import decant.run.ledger.Books;
import decant.run.ledger.Desk;
import decant.run.plan.Plan;
import decant.store.Ledger;
import decant.value.Chunks;
import decant.value.Key;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a verification has proved of a followed migration: all but the keys in a journal, which are those that differed
 * and those that have changed since. Without a proof there is no journal.
 */
public final class Proof {
    private static final String FACT = "proof";
    /** Beyond about so many keys, verifying every row is no slower. */
    private static final long MOST_KEYS = 2_000_000;

    private final Desk desk;
    private final Plan plan;
    private final Key token = Key.of(UUID.randomUUID().toString());

    public Proof(Desk desk, Plan plan) {
        this.desk = desk;
        this.plan = plan;
    }

    public static String account(String migration) {
        return "changed:" + migration;
    }

    /** Starts the journal, before a verification reads its first row. False if the migration is not followed. */
    boolean begin() {
        if (desk.books.fact(plan.name, Books.LOG_POSITION) == null) {
            return false;
        }
        desk.write(transaction -> set(transaction.ledger(), token));
        return true;
    }

    /** The verification has seen every row. Nothing is proved if the journal has been given up meanwhile. */
    void complete(Collection<Key> differing, boolean allowedTargetEdits) {
        desk.write(transaction -> {
            Ledger ledger = transaction.ledger();
            add(ledger, differing);
            if (token.equals(ledger.fact(journal(), FACT))) {
                ledger.putFacts(journal(), Map.of(FACT, completed(allowedTargetEdits)));
            }
        });
    }

    public void add(Ledger ledger, Collection<Key> keys) {
        ledger.seize(journal());
        if (keys.isEmpty() || ledger.fact(journal(), FACT) == null) {
            return;
        }
        // Each page of keys is filed under the number of keys so far.
        Ledger.Shelf<byte[]> pages = ledger.runs(journal());
        long count = pages.pageBefore(null, 1).keySet().stream()
                .mapToLong(last -> (Long) requireNonNull(last.first()))
                .sum();
        if (count + keys.size() > MOST_KEYS) {
            drop(ledger);
            return;
        }
        Map<Key, byte[]> added = new TreeMap<>();
        for (List<Key> some : Chunks.of(List.copyOf(keys), 1000)) {
            count += some.size();
            added.put(
                    Key.of(count),
                    Key.of(some.stream().map(Key::bytes).toArray()).bytes());
        }
        pages.add(added);
    }

    public void drop(Ledger ledger) {
        set(ledger, null);
    }

    public boolean stands(boolean allowTargetEdits) {
        Key state = desk.<@Nullable Key>read(look -> look.ledger().fact(journal(), FACT));
        return plan.signature() != null
                && (completed(false).equals(state)
                        || completed(allowTargetEdits).equals(state));
    }

    /** Gives the journal's keys, some at a time and in order. A key may come again in a later call. */
    void unproved(Consumer<List<Key>> each) {
        Desk.<byte[]>pages(
                        after -> desk.read(look -> look.ledger().runs(journal()).page(after, 200)))
                .forEach(pages -> each.accept(pages.values().stream()
                        .flatMap(page -> Key.fromBytes(page).values().stream())
                        .map(bytes -> Key.fromBytes((byte[]) requireNonNull(bytes)))
                        .distinct()
                        .sorted()
                        .toList()));
    }

    private void set(Ledger ledger, @Nullable Key state) {
        ledger.seize(journal());
        ledger.runs(journal()).clear();
        ledger.putFacts(journal(), Collections.singletonMap(FACT, state));
    }

    private Key completed(boolean allowedTargetEdits) {
        return Key.of(allowedTargetEdits ? "lenient" : "strict")
                .then(Objects.requireNonNullElse(plan.signature(), Key.EMPTY));
    }

    private int journal() {
        return desk.books.account(account(plan.name));
    }
}
