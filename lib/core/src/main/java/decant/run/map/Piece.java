package decant.run.map;

import decant.run.plan.Block;
import decant.value.Fingerprint;
import decant.value.Key;
import org.jspecify.annotations.Nullable;

/** One target row that a legacy row gives. Ids that are not known yet stand as a piece, a wanted row or a sought one. */
public final class Piece {
    public final Block block;
    public final @Nullable Piece parent;
    public final @Nullable Object[] values;

    /** Tells it from the other rows that the block makes of this legacy row. */
    public Key path;

    /** The id that an attempt drew for it before being undone. */
    public @Nullable Object reserved;

    /** Its place among the legacy row's pieces. */
    public int index;

    /** What a statement has found for it in the target. */
    public @Nullable Pair pair;

    private long @Nullable [] hashes;

    Piece(Block block, @Nullable Piece parent, Key path) {
        this.block = block;
        this.parent = parent;
        this.path = path;
        this.values = new Object[block.columns.size()];
    }

    /** Hashes the values while they are in the processor's cache. By the time that they are written, they are not. */
    void hash() {
        long[] all = new long[values.length];
        for (int position : block.compared) {
            all[position] = block.fields.get(position).isLink() ? 0 : Fingerprint.of(values[position]);
        }
        hashes = all;
    }

    /** The hash of what a draft holds at the position. */
    long hashOf(int position, @Nullable Object value) {
        return hashes != null && value == values[position] ? hashes[position] : Fingerprint.of(value);
    }

    @Override
    public String toString() {
        return "id of the " + block.table.name() + " row";
    }
}
