package decant.run.read;

import decant.store.Ledger;
import decant.store.Sequential;
import decant.value.DecantException;
import decant.value.Document;
import decant.value.Fingerprint;
import decant.value.Key;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives legacy rows their keys, and reads them by key. An instance names the rows of one sorted stream. */
public final class LegacyReader {
    private final Feed feed;
    private final @Nullable Occurrences scattered;
    private @Nullable Key last;
    private long occurrence;

    public LegacyReader(Feed feed) {
        this(feed, null);
    }

    private LegacyReader(Feed feed, @Nullable Occurrences scattered) {
        this.feed = feed;
        this.scattered = scattered;
    }

    /** For the rows of {@link Feed#stream}, in which equal keys need not arrive together. */
    public static LegacyReader ofStream(Feed feed) {
        return new LegacyReader(feed, feed.sequential() ? new Occurrences() : null);
    }

    /** Rows with equal keys arrive together, and are told apart by counting. A row with no key is known by its content. */
    public Legacy name(@Nullable Object[] row) {
        int width = feed.select.columns().size();
        Sequential.Place place = row.length > width ? (Sequential.Place) row[width] : null;
        @Nullable Object[] values = row.length > width ? Arrays.copyOf(row, width) : row;
        Key key = feed.keyed() ? Key.at(values, feed.key) : Key.of(Fingerprint.ofContent(values, values.length));
        if (key.bytes().length > Ledger.MOST_KEY_BYTES) {
            throw new DecantException(
                    "a key of %s is longer than %d bytes. Key it by shorter columns: from …, key: 'Id'."
                            .formatted(feed.select.table().name(), Ledger.MOST_KEY_BYTES));
        }
        if (feed.paged) {
            return new Legacy(key, values, false);
        }
        if (feed.hasDocuments()
                && IntStream.of(feed.key).anyMatch(position -> values[position] instanceof Document.Items)) {
            throw new DecantException("a key of " + feed.select.table().name() + " is an array. Key it by _id.");
        }
        occurrence = scattered != null ? scattered.count(key) : key.equals(last) ? occurrence + 1 : 1;
        last = key;
        return occurrence == 1
                ? new Legacy(key, values, false, place)
                : new Legacy(key.then(Key.of(occurrence)), values, feed.keyed(), place);
    }

    /** The rows of these keys that pass the filter, and a row without values for each key that has none; in key order. */
    public static List<Legacy> read(Feed feed, Collection<Key> keys) {
        Set<Key> wanted = new HashSet<>(keys);
        Set<Key> asked = feed.paged
                ? wanted
                : keys.stream().map(key -> withoutOccurrence(feed, key)).collect(Collectors.toSet());
        Map<Key, LegacyReader> readers = new HashMap<>();
        LegacyReader unique = new LegacyReader(feed);
        Map<Key, Legacy> found = new HashMap<>();
        BiConsumer<Key, @Nullable Object[]> each = (key, values) -> {
            Legacy row =
                    (feed.paged ? unique : readers.computeIfAbsent(key, absent -> new LegacyReader(feed))).name(values);
            if (wanted.contains(key) || wanted.contains(row.key())) {
                found.put(row.key(), row);
            }
        };
        if (feed.source instanceof Sequential file) {
            file.placed(feed.select, feed.select.key(), asked, each);
        } else {
            feed.source.matching(feed.select, feed.select.key(), asked, false, each);
        }
        wanted.forEach(key -> found.computeIfAbsent(key, gone -> new Legacy(gone, null, false)));
        return found.values().stream().sorted(Comparator.comparing(Legacy::key)).toList();
    }

    private static Key withoutOccurrence(Feed feed, Key key) {
        return Key.of(key.values().subList(0, feed.key.length).toArray());
    }
}
