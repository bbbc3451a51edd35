package decant.run.fleet;

import static java.util.Objects.requireNonNull;

import decant.run.Counts;
import decant.run.Lane;
import decant.run.ledger.Books;
import decant.store.Ledger;
import decant.value.Chunks;
import decant.value.Key;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How far a lane has come. It commits with the rows, so that neither is lost or counted twice when a task dies.
 *
 * @param range the number of its ranges that are done
 * @param after the last key written in the next range; null if there is none
 */
record LaneProgress(int range, @Nullable Key after, Counts counts) {
    static final LaneProgress START = new LaneProgress(0, null, Counts.NONE);

    /** Null if the run no longer wants the lane. */
    static @Nullable LaneProgress read(Ledger ledger, Books books, Lane lane) {
        Key stored = ledger.fact(books.account(lane.account()), fact(lane));
        if (stored == null) {
            return null;
        }
        List<@Nullable Object> values = stored.values();
        long[] numbers = values.subList(1, 7).stream()
                .mapToLong(value -> (Long) requireNonNull(value))
                .toArray();
        Map<String, Long> notes = new TreeMap<>();
        Chunks.of(values.subList(7, values.size()), 2)
                .forEach(note -> notes.put(String.valueOf(note.get(0)), (Long) requireNonNull(note.get(1))));
        return new LaneProgress(
                (int) numbers[0],
                values.get(0) instanceof byte[] key ? Key.fromBytes(key) : null,
                new Counts(numbers[1], numbers[2], numbers[3], numbers[4], numbers[5], 0, notes));
    }

    void write(Ledger ledger, Books books, Lane lane) {
        List<@Nullable Object> values = new ArrayList<>(Arrays.asList(
                after == null ? null : after.bytes(),
                range,
                counts.inserted(),
                counts.updated(),
                counts.unchanged(),
                counts.skipped(),
                counts.rejected()));
        counts.notes().forEach((note, times) -> Collections.addAll(values, note, times));
        ledger.putFacts(books.account(lane.account()), Map.of(fact(lane), Key.of(values.toArray())));
    }

    private static String fact(Lane lane) {
        return lane.epoch() + " " + lane.migration();
    }
}
