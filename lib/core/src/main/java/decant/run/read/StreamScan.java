package decant.run.read;

import decant.store.Select;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One query for all the rows, for sources that cannot be read in ranges and for runs that want only some. */
public final class StreamScan implements Scan {
    private final CursorChunk rows;

    /** A limit of 0 reads all. */
    public StreamScan(Feed feed, Select select, long limit) {
        this.rows = new CursorChunk(feed, () -> feed.stream(select, limit));
    }

    @Override
    public @Nullable Chunk next(int most, long bytes) {
        List<Legacy> next = rows.read(most, bytes);
        return next.isEmpty() ? null : Chunk.of(() -> next);
    }

    @Override
    public boolean isSnapshot() {
        return true;
    }

    @Override
    public boolean isResumable() {
        return false;
    }

    @Override
    public boolean ended() {
        return rows.ended();
    }

    @Override
    public void close() {
        rows.close();
    }
}
