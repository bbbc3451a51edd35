package decant.run.read;

import decant.store.KeyRange;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cuts the rows of one pass into chunks, in key order. One thread at a time asks for the next; any may read it. */
public interface Scan extends AutoCloseable {
    /** A chunk of about so many rows; null after the last. */
    @Nullable
    Chunk next(int rows, long bytes);

    /** Whether all its rows are as old as its first, however late they are read. */
    default boolean isSnapshot() {
        return false;
    }

    /** Whether another scan can carry on after the key of any row that this one gives. */
    boolean isResumable();

    /** Whether it is known that no chunk follows. */
    boolean ended();

    @Override
    default void close() {}

    /** Some consecutive rows. */
    interface Chunk extends AutoCloseable {
        /** More of them, up to about so many bytes, and at least one unless none is left. */
        List<Legacy> read(long bytes);

        boolean ended();

        /** Its keys, if they are a range that nothing has been read of yet. */
        default @Nullable KeyRange range() {
            return null;
        }

        @Override
        default void close() {}

        static Chunk of(Supplier<List<Legacy>> rows) {
            return new Chunk() {
                @Override
                public List<Legacy> read(long bytes) {
                    return rows.get();
                }

                @Override
                public boolean ended() {
                    return true;
                }
            };
        }
    }
}
