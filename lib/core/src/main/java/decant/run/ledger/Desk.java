package decant.run.ledger;

import decant.run.plan.Order;
import decant.run.plan.Plans;
import decant.store.Ledger;
import decant.store.Transaction;
import decant.value.DecantException;
import decant.value.Key;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the batches of one command share for one target: its books, its key cache, and the way to a transaction. */
public final class Desk {
    public final Plans plans;
    public final Order order;
    public final Books books;
    public final KeyCache cache = new KeyCache();

    /** The migrations whose every row was written by this run. */
    public final Set<String> fresh = ConcurrentHashMap.newKeySet();

    /** Those whose every id has been offered to the cache. */
    public final Set<String> cached = ConcurrentHashMap.newKeySet();

    private final Object oneAtATime = new Object();
    private volatile @Nullable Transaction outer;
    private volatile long epoch;
    private volatile boolean marksInserts;

    /** One for reading, in the order that the plans made so far imply. */
    public Desk(Plans plans, String database) {
        this(plans, new Order(plans), database);
    }

    public Desk(Plans plans, Order order, String database) {
        this(plans, order, new Books(plans, database));
    }

    public Desk(Plans plans, Order order, Books books) {
        this.plans = plans;
        this.order = order;
        this.books = books;
    }

    /** The number of the run; 0 outside a run. */
    public long epoch() {
        return epoch;
    }

    public void startEpoch(Ledger ledger) {
        epoch = ledger.nextEpoch();
    }

    /** Writes for a run that another process leads. */
    public void join(long run, boolean marksInserts) {
        this.marksInserts = marksInserts;
        epoch = run;
        books.startWriting();
    }

    /** Whether the entry of a new row must say which run wrote it, to tell it from those that were there. */
    public boolean marksInserts() {
        return marksInserts;
    }

    /** Makes every later transaction a part of this one. */
    public void within(Transaction transaction) {
        outer = transaction;
    }

    /** Does all of the work in one transaction, which commits only if the work says so. */
    public boolean allOrNothing(BooleanSupplier work) {
        Transaction before = outer;
        try (Transaction whole = before == null ? books.target.beginWhole() : before.nested()) {
            outer = whole;
            boolean keep = work.getAsBoolean();
            if (keep) {
                whole.commit();
            }
            return keep;
        } finally {
            outer = before;
        }
    }

    /** Whether all work goes through one transaction, which cannot outlive its connection. */
    public boolean isSingle() {
        return outer != null;
    }

    /** Does the work and commits. */
    public <T extends @Nullable Object> T write(boolean patient, Function<Transaction, T> work) {
        Transaction whole = outer;
        if (whole == null) {
            return commit(books.target.begin(patient), work);
        }
        synchronized (oneAtATime) {
            return commit(whole.nested(), work);
        }
    }

    public void write(Consumer<Transaction> work) {
        this.<Boolean>write(true, transaction -> {
            work.accept(transaction);
            return true;
        });
    }

    /** Sets those of the migration's facts that differ; null removes one. */
    public void record(String migration, Map<String, @Nullable Key> facts) {
        Map<String, @Nullable Key> changed = books.differing(migration, facts);
        if (!changed.isEmpty()) {
            write(transaction -> {
                share(transaction, migration);
                books.put(transaction.ledger(), migration, changed);
            });
        }
    }

    public <T extends @Nullable Object> T read(Function<Transaction, T> work) {
        if (isSingle()) {
            return write(true, work);
        }
        try (Transaction look = books.target.look()) {
            return work.apply(look);
        }
    }

    /** Stops a run that another has replaced, holds off refreshes, and gives the number that there have been. */
    public long share(Transaction transaction, String migration) {
        long refreshes = 0;
        for (int account : accountsOfGroup(migration)) {
            Ledger.Fence fence = transaction.ledger().share(account);
            if (epoch != 0 && fence.epoch() != epoch) {
                throw new DecantException(
                        "a newer run has taken over '" + books.database + "', so this one has stopped writing.");
            }
            refreshes += fence.refreshes();
        }
        return refreshes;
    }

    /** Keeps every other writer from the migration's rows, so that what is now read from the source is the latest. */
    public void seize(Transaction transaction, String migration) {
        accountsOfGroup(migration).forEach(transaction.ledger()::seize);
        share(transaction, migration);
    }

    /** An account's entries in key order, a page at a time. */
    public void pageEntries(String account, int size, Consumer<NavigableMap<Key, byte[]>> each) {
        pages(after -> read(
                        look -> look.ledger().entries(books.account(account)).page(after, size)))
                .forEach(each);
    }

    /** A migration's notes in key order, a page at a time. */
    public void pageNotes(String migration, Consumer<NavigableMap<Key, Ledger.Note>> each) {
        notePages(migration, null).forEach(each);
    }

    /** The keys, in order, of the migration's notes that pass the test. */
    public Iterator<Key> notedKeys(String migration, @Nullable Key start, Predicate<Ledger.Note> test) {
        Iterator<NavigableMap<Key, Ledger.Note>> pages =
                notePages(migration, start).iterator();
        return new Iterator<>() {
            private Iterator<Key> page = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                while (!page.hasNext() && pages.hasNext()) {
                    page = pages.next().entrySet().stream()
                            .filter(note -> test.test(note.getValue()))
                            .map(Map.Entry::getKey)
                            .iterator();
                }
                return page.hasNext();
            }

            @Override
            public Key next() {
                return hasNext()
                        ? page.next()
                        : Collections.<Key>emptyIterator().next();
            }
        };
    }

    public static <V> Stream<NavigableMap<Key, V>> pages(Function<@Nullable Key, NavigableMap<Key, V>> after) {
        return Stream.iterate(after.apply(null), page -> !page.isEmpty(), page -> after.apply(page.lastKey()));
    }

    private Stream<NavigableMap<Key, Ledger.Note>> notePages(String migration, @Nullable Key start) {
        return pages(after ->
                read(look -> look.ledger().notes(books.account(migration)).page(after == null ? start : after, 5000)));
    }

    private List<Integer> accountsOfGroup(String migration) {
        return order.groupOf(migration).stream()
                .filter(books::has)
                .map(books::account)
                .sorted()
                .toList();
    }

    private static <T extends @Nullable Object> T commit(Transaction transaction, Function<Transaction, T> work) {
        try (transaction) {
            T result = work.apply(transaction);
            transaction.commit();
            return result;
        }
    }
}
