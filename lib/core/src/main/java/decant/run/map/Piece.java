package decant.run.map;

import decant.run.plan.Block;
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

    Piece(Block block, @Nullable Piece parent, Key path) {
        this.block = block;
        this.parent = parent;
        this.path = path;
        this.values = new Object[block.columns.size()];
    }

    @Override
    public String toString() {
        return "id of the " + block.table.name() + " row";
    }
}
