package decant.run.read;

import decant.run.work.Retry;
import decant.store.Cursor;
import decant.store.KeyRange;
import decant.store.Select;
import decant.value.Key;
import decant.value.Mistake;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A source's keys, a batch at a time. Where it can be read in ranges, nothing is held open between batches. */
public final class KeyBatches {
    private final Feed feed;
    private final Select keys;
    private final int size;
    private @Nullable Cursor stream;
    private @Nullable Key last;
    private boolean ended;

    private KeyBatches(Feed feed, int size) {
        this.feed = feed;
        this.keys = feed.select.only(feed.select.key());
        this.size = size;
    }

    public static Stream<List<Object>> of(Feed feed, int size) {
        if (!feed.keyed()) {
            throw new Mistake(
                    feed.select.table().name() + " has no key to make batches of. Name one: from …, key: 'Id'.");
        }
        if (size < 1) {
            throw new Mistake("a batch of " + size + " keys would hold none. Ask for 1 or more.");
        }
        KeyBatches batches = new KeyBatches(feed, size);
        return Stream.iterate(List.of(), previous -> batches.next())
                .skip(1)
                .takeWhile(batch -> !batch.isEmpty())
                .onClose(batches::close);
    }

    private synchronized List<Object> next() {
        if (ended) {
            return List.of();
        }
        if (!feed.paged && stream == null) {
            stream = Retry.briefly(() -> feed.source.sorted(keys, 0));
        }
        List<Object> batch = stream == null ? Retry.briefly(this::page) : take(stream);
        if (batch.size() < size) {
            close();
        }
        return batch;
    }

    private List<Object> page() {
        try (Cursor rows = feed.source.range(keys, new KeyRange(last, null), size)) {
            return take(rows);
        }
    }

    /** The position moves only once the batch is whole, so that a second try leaves nothing out. */
    private List<Object> take(Cursor rows) {
        List<Object> batch = new ArrayList<>();
        Key previous = last;
        for (Object[] row; batch.size() < size && (row = rows.next()) != null; ) {
            Key key = Key.of(row);
            if (!key.equals(previous)) {
                batch.add(row.length == 1 ? row[0] : Arrays.asList(row));
            }
            previous = key;
        }
        last = previous;
        return Collections.unmodifiableList(batch);
    }

    private synchronized void close() {
        ended = true;
        if (stream != null) {
            stream.close();
            stream = null;
        }
    }
}
