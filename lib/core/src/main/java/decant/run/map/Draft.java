package decant.run.map;

import decant.run.ledger.Entry;
import decant.run.plan.Block;
import decant.value.BadValue;
import decant.value.Conversion;
import decant.value.Fingerprint;
import decant.value.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One target row in one attempt at writing. Its row holds a draft, an item or a sought row for each id not yet known. */
public final class Draft {
    public enum Action {
        INSERT,
        UPDATE,
        /** The target holds these values already. */
        KEEP,
        /** The target's row stays as it is, or stays deleted. */
        LEAVE
    }

    public final Item item;
    public final Piece piece;
    public final Block block;
    public final @Nullable Object[] row;

    /** The drafts whose ids it holds. */
    public List<Draft> parents = List.of();

    public Entry.@Nullable Part previous;
    public Action action = Action.INSERT;

    /** Whether its row is not in the target, and will not be. */
    public boolean absent;

    /** The fingerprint of what the target holds, if it has been read. */
    public @Nullable Long held;

    public Draft(Item item, Piece piece) {
        this.item = item;
        this.piece = piece;
        this.block = piece.block;
        this.row = piece.values.clone();
    }

    /** Makes it stand for a row that exists, and takes from that the parts of the key that are not the script's to give. */
    public void becomes(Entry.Part part, boolean sameKeyColumns) {
        previous = part;
        action = Action.KEEP;
        if (block.keyed && sameKeyColumns) {
            List<@Nullable Object> values = null;
            for (int i = 0; i < block.key.length; i++) {
                int position = block.key[i];
                if (position == block.generated
                        || part.adopted()
                        || block.fields.get(position).once()) {
                    values = values == null ? part.key().values() : values;
                    row[position] = values.get(i);
                }
            }
        }
    }

    public boolean writes() {
        return action == Action.INSERT || action == Action.UPDATE;
    }

    /** Puts in each id that is known by now, and says whether all are. */
    public boolean followLinks() {
        boolean complete = true;
        for (int position : block.links) {
            if (row[position] instanceof Draft parent) {
                Object id = parent.id();
                row[position] = id == null ? parent : fitted(position, id);
            }
            complete &= !(row[position] instanceof Draft || row[position] instanceof Sought);
        }
        return complete;
    }

    /** The id as the column holds it. */
    public Object fitted(int position, Object id) {
        try {
            return block.columns.get(position).type().convert(id, Conversion.NONE);
        } catch (BadValue bad) {
            throw new Culprit(item, Rejection.note(block.fields.get(position).label(), bad));
        }
    }

    public long fingerprint() {
        long hash = 0;
        for (int position : block.compared) {
            hash = Fingerprint.next(hash, piece.hashOf(position, row[position]));
        }
        return hash;
    }

    public Key key() {
        return Key.at(row, block.key);
    }

    public boolean isAdopted() {
        return previous != null && previous.adopted();
    }

    public Entry.Part part(long fingerprint, long stored) {
        return new Entry.Part(
                block.shape.id(), piece.path, key(), fingerprint, stored, block == item.plan.root(), isAdopted());
    }

    private @Nullable Object id() {
        Object id = row[block.id];
        return id instanceof Draft parent ? (parent == this ? null : parent.id()) : id instanceof Sought ? null : id;
    }
}
