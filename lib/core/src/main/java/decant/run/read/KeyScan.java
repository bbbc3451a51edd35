package decant.run.read;

import decant.store.Cursor;
import decant.store.KeyRange;
import decant.store.Source;
import decant.value.IntegerType;
import decant.value.Key;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of chosen keys. */
public final class KeyScan implements Scan {
    /** Rows read by key come all at once, so their number starts low, until their size is known. */
    private static final int FIRST_KEYS = 16;

    private final Feed feed;
    private final IntFunction<List<Key>> keys;
    private final boolean resumable;
    private final Runnable close;
    private boolean started;
    private boolean ended;

    /** @param keys gives the next keys, as many as asked for unless they end */
    private KeyScan(Feed feed, IntFunction<List<Key>> keys, boolean resumable, Runnable close) {
        this.feed = feed;
        this.keys = keys;
        this.resumable = resumable;
        this.close = close;
    }

    /** Keys that come in their own order. */
    public static Scan of(Feed feed, Iterator<Key> keys) {
        return new KeyScan(
                feed,
                count -> take(() -> keys.hasNext() ? keys.next() : null, count),
                feed.paged && isNumbered(feed),
                () -> {});
    }

    /** The keys of the rows that the source says have changed. */
    public static Scan ofChanges(Feed feed, KeyRange range, List<Source.Change> changes) {
        Cursor cursor = feed.source.changedKeys(feed.select, range, changes);
        Supplier<@Nullable Key> next = () -> {
            Object[] values = cursor.next();
            return values == null ? null : Key.of(values);
        };

        return new KeyScan(feed, count -> take(next, count), feed.paged && isNumbered(feed), cursor::close);
    }

    @Override
    public @Nullable Chunk next(int rows, long bytes) {
        int wanted = started ? rows : Math.min(rows, FIRST_KEYS);
        started = true;
        List<Key> next = ended ? List.of() : keys.apply(wanted);
        ended = next.size() < wanted;
        return next.isEmpty() ? null : Chunk.of(() -> LegacyReader.read(feed, next));
    }

    @Override
    public boolean isResumable() {
        return resumable;
    }

    @Override
    public boolean ended() {
        return ended;
    }

    @Override
    public void close() {
        close.run();
    }

    private static List<Key> take(Supplier<@Nullable Key> next, int count) {
        return Stream.generate(next).takeWhile(Objects::nonNull).limit(count).toList();
    }

    /** Only whole numbers are sure to be in the same order in the source, in the ledger and in a chunk. */
    private static boolean isNumbered(Feed feed) {
        return feed.select.key().stream().allMatch(column -> column.type() instanceof IntegerType);
    }
}
