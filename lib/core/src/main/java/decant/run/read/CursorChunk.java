package decant.run.read;

import decant.store.Cursor;
import decant.store.KeyRange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows from a cursor that is opened when the first is wanted. It looks one row ahead, so as to know its end. */
final class CursorChunk implements Scan.Chunk {
    private final Supplier<Cursor> open;
    private final LegacyReader reader;
    private final @Nullable KeyRange range;
    private @Nullable Cursor cursor;
    private @Nullable Object @Nullable [] ahead;

    CursorChunk(Feed feed, Supplier<Cursor> open) {
        this(feed, open, null);
    }

    CursorChunk(Feed feed, KeyRange range) {
        this(feed, () -> feed.source.range(feed.select, range, 0), range);
    }

    private CursorChunk(Feed feed, Supplier<Cursor> open, @Nullable KeyRange range) {
        this.range = range;
        this.open = open;
        this.reader = LegacyReader.ofStream(feed);
    }

    @Override
    public List<Legacy> read(long bytes) {
        return read(Integer.MAX_VALUE, bytes);
    }

    List<Legacy> read(int most, long bytes) {
        if (cursor == null) {
            cursor = open.get();
            ahead = cursor.next();
        }
        List<Legacy> rows = new ArrayList<>();
        for (long weight = 0; ahead != null && rows.size() < most && weight < bytes; ahead = cursor.next()) {
            Legacy row = reader.name(ahead);
            weight += row.weight();
            rows.add(row);
        }
        return rows;
    }

    @Override
    public @Nullable KeyRange range() {
        return range;
    }

    @Override
    public boolean ended() {
        return cursor != null && ahead == null;
    }

    @Override
    public void close() {
        if (cursor != null) {
            cursor.close();
        }
    }
}
