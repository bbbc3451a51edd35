package decant.run.plan;

import decant.mapping.Origin;
import decant.mapping.Repair;
import decant.mapping.Value;
import decant.store.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One column of a block, with all that can be settled before the first row.
 *
 * @param source the position of the legacy column that it copies, if that is known; otherwise -1
 * @param lookup set if the value is a lookup
 * @param part set if the value is the id of a part
 * @param suspectLatin1 whether it copies a Latin-1 column
 */
public record Field(
        Column column,
        String label,
        Value value,
        boolean once,
        int source,
        List<Repair> repairs,
        @Nullable Lookup lookup,
        @Nullable Block part,
        boolean suspectLatin1,
        Origin origin) {

    /**
     * A lookup table.
     *
     * @param block how a new row is made; its first fields are the ones to match
     */
    public record Lookup(Block block, int matched, boolean creates, Value.OnMissing onMissing) {
        public Column id() {
            return block.id >= 0
                    ? block.columns.get(block.id)
                    : block.table.primaryKey().get(0);
        }

        public List<Column> by() {
            return block.columns.subList(0, matched);
        }
    }

    /** Whether its value is the id of another row, and so is not known until the batch is written. */
    public boolean isLink() {
        return value instanceof Value.Reference || value instanceof Value.ParentId || lookup != null || part != null;
    }
}
