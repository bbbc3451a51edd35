package decant.run.write;

import static java.util.Objects.requireNonNull;

import decant.run.Counts;
import decant.run.Reject;
import decant.run.TableResult;
import decant.run.map.Item;
import decant.run.map.Rejection;
import decant.run.read.Feed;
import decant.store.Ledger;
import decant.value.DecantException;
import decant.value.Key;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The running counts of one migration. Thread-safe. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box a count for every row.
public final class Tally {
    private static final int MOST_REASONS = 100;

    private final String migration;
    private final long[] outcomes = new long[Item.Outcome.values().length];
    private final Map<String, Long> notes = new TreeMap<>();
    private final Map<String, Long> reasons = new LinkedHashMap<>();
    private final Map<String, Reject> examples = new LinkedHashMap<>();
    private long deleted;
    private long refused;

    /** Rows that were counted as written before a scan had to start over, and that it will meet as unchanged. */
    private long alreadyWritten;

    public Tally(String migration) {
        this.migration = migration;
    }

    public synchronized void add(Item item) {
        if (item.outcome == Item.Outcome.UNCHANGED && alreadyWritten > 0) {
            alreadyWritten--;
        } else {
            count(item.outcome, 1);
        }
        for (String what : item.counted) {
            note(what, 1);
        }
        if (item.outcome == Item.Outcome.REJECTED) {
            reason(item.plan.feed, item.key(), requireNonNull(item.note));
        }
    }

    public synchronized void add(Counts counts) {
        count(Item.Outcome.INSERTED, counts.inserted());
        count(Item.Outcome.UPDATED, counts.updated());
        count(Item.Outcome.UNCHANGED, counts.unchanged());
        count(Item.Outcome.SKIPPED, counts.skipped());
        count(Item.Outcome.REJECTED, counts.rejected());
        counts.notes().forEach(this::note);
    }

    /** Counts a row that was written as rejected after all. */
    public synchronized void takeBack(Feed feed, Key key, Ledger.Note why) {
        uncount();
        reject(feed, key, why);
    }

    /** Corrects the count of a row that has had a second look, and says whether it has come further. */
    public synchronized boolean amend(Item item) {
        Ledger.Note before = item.storedNote;
        boolean wasRejected = before != null && before.kind().isReject();
        boolean isRejected = item.outcome == Item.Outcome.REJECTED;
        if (before == null || item.outcome == Item.Outcome.GONE || wasRejected == isRejected) {
            return item.outcome == Item.Outcome.UPDATED;
        }
        if (wasRejected) {
            count(Item.Outcome.REJECTED, -1);
            if (reasons.computeIfPresent(label(before), (reason, count) -> count > 1 ? count - 1 : null) == null) {
                examples.remove(label(before));
            }
        } else {
            uncount();
        }
        add(item);
        return wasRejected;
    }

    public synchronized void reject(Feed feed, Key key, Ledger.Note why) {
        count(Item.Outcome.REJECTED, 1);
        reason(feed, key, why);
    }

    public synchronized void note(String what, long times) {
        if (times > 0) {
            notes.merge(what, times, Long::sum);
        }
    }

    public void noteUnmapped(Feed feed) {
        feed.heading.use().unmapped().forEach((field, documents) -> note("unmapped field: " + field, documents));
    }

    public synchronized void delete(long rows) {
        deleted += rows;
    }

    /** Forgets all but the writes, for a scan that reads everything again. */
    public synchronized void startOver() {
        alreadyWritten = of(Item.Outcome.INSERTED) + of(Item.Outcome.UPDATED);
        Stream.of(Item.Outcome.UNCHANGED, Item.Outcome.SKIPPED, Item.Outcome.REJECTED, Item.Outcome.GONE)
                .forEach(outcome -> count(outcome, -of(outcome)));
        Stream.of(notes, reasons, examples).forEach(Map::clear);
    }

    /** Counts the rows that were written, and then rolled back, as skipped. */
    public synchronized void undoWrites() {
        long written = of(Item.Outcome.INSERTED) + of(Item.Outcome.UPDATED);
        count(Item.Outcome.INSERTED, -of(Item.Outcome.INSERTED));
        count(Item.Outcome.UPDATED, -of(Item.Outcome.UPDATED));
        count(Item.Outcome.SKIPPED, written);
        note("skipped: rolled back", written);
        note("rolled back: deletes", deleted);
        deleted = 0;
    }

    public synchronized long of(Item.Outcome outcome) {
        return outcomes[outcome.ordinal()];
    }

    /** How many rows the target itself has refused. */
    public synchronized long refused() {
        return refused;
    }

    public synchronized Counts counts() {
        return new Counts(
                of(Item.Outcome.INSERTED),
                of(Item.Outcome.UPDATED),
                of(Item.Outcome.UNCHANGED),
                of(Item.Outcome.SKIPPED),
                of(Item.Outcome.REJECTED),
                deleted,
                Collections.unmodifiableMap(new TreeMap<>(notes)));
    }

    public synchronized TableResult result(
            TableResult.State state, long tolerated, Duration elapsed, @Nullable DecantException problem) {
        Map<String, Long> sorted = new LinkedHashMap<>();
        reasons.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .forEach(reason -> sorted.put(reason.getKey(), reason.getValue()));
        List<Reject> first = sorted.keySet().stream()
                .map(examples::get)
                .filter(Objects::nonNull)
                .toList();
        return new TableResult(migration, state, counts(), tolerated, elapsed, problem, sorted, first);
    }

    private void count(Item.Outcome outcome, long rows) {
        outcomes[outcome.ordinal()] += rows;
    }

    private void uncount() {
        Stream.of(Item.Outcome.INSERTED, Item.Outcome.UNCHANGED, Item.Outcome.UPDATED, Item.Outcome.SKIPPED)
                .filter(outcome -> of(outcome) > 0)
                .findFirst()
                .ifPresent(outcome -> count(outcome, -1));
    }

    /** Gives the reason for a reject that has been counted. */
    public synchronized void reason(Feed feed, Key key, Ledger.Note why) {
        refused += why.kind() == Ledger.Note.Kind.REFUSED ? 1 : 0;
        String label = reasons.size() < MOST_REASONS || reasons.containsKey(label(why)) ? label(why) : "other reasons";
        reasons.merge(label, 1L, Long::sum);
        examples.computeIfAbsent(label, absent -> Rejection.reject(migration, feed.show(key), why));
    }

    private static String label(Ledger.Note note) {
        return note.column().isEmpty() ? note.reason() : note.column() + ": " + note.reason();
    }
}
