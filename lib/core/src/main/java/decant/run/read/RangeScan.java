package decant.run.read;

import static java.util.Objects.requireNonNull;

import decant.run.RunOptions;
import decant.store.KeyRange;
import decant.value.DecantException;
import decant.value.IntegerType;
import decant.value.Key;
import org.jspecify.annotations.Nullable;

/** Key ranges, which the workers read in parallel. The source finds each boundary, so gaps in the keys cost nothing. */
public final class RangeScan implements Scan {
    private static final int GUESSES = 7;
    private static final int MOST_KEYS_PER_ROW = 16;
    private static final long FAR_FROM_OVERFLOW = Long.MAX_VALUE / 2;

    private final Feed feed;
    private final boolean exact;
    private final @Nullable Key upTo;
    private @Nullable Key after;
    private boolean ended;
    private int guesses;
    private double keysPerRow;

    public RangeScan(Feed feed, KeyRange range, RunOptions options) {
        this.exact = options.batchSize() > 0 || options.maxRate() > 0;
        this.feed = feed;
        this.after = range.after();
        this.upTo = range.upTo();
    }

    @Override
    public @Nullable Chunk next(int rows, long bytes) {
        if (ended) {
            return null;
        }
        Key boundary = guesses-- > 0 ? guess(rows) : ask(rows);
        if (boundary != null && boundary.equals(after)) {
            throw new DecantException(
                    "the key of " + feed.select.table().name() + " does not advance. Key it by other columns.");
        }
        KeyRange range = new KeyRange(after, boundary == null ? upTo : boundary);
        ended = boundary == null;
        after = boundary;
        return new CursorChunk(feed, range);
    }

    /** Finding a boundary makes the source read the range twice. So dense whole numbers are mostly guessed. */
    private @Nullable Key ask(int rows) {
        Key boundary = feed.source.nthKey(feed.select, new KeyRange(after, upTo), rows);
        guesses = 0;
        if (!exact && (upTo == null || isModest(upTo)) && isModest(after) && isModest(boundary)) {
            keysPerRow = (double) (number(boundary) - number(after)) / rows;
            boolean typed = feed.select.key().get(0).type() instanceof IntegerType;
            guesses = typed && keysPerRow >= 1 && keysPerRow <= MOST_KEYS_PER_ROW ? GUESSES : 0;
        }
        return boundary;
    }

    private @Nullable Key guess(int rows) {
        long boundary = number(after) + (long) (keysPerRow * rows);
        if (upTo != null && boundary >= number(upTo)) {
            return null;
        }
        return boundary < ((IntegerType) feed.select.key().get(0).type()).max() ? Key.of(boundary) : ask(rows);
    }

    private static boolean isModest(@Nullable Key key) {
        return key != null && key.isWholeNumber() && Math.abs((double) number(key)) < FAR_FROM_OVERFLOW;
    }

    private static long number(@Nullable Key key) {
        return (Long) requireNonNull(requireNonNull(key).first());
    }

    @Override
    public boolean isResumable() {
        return true;
    }

    @Override
    public boolean ended() {
        return ended;
    }
}
