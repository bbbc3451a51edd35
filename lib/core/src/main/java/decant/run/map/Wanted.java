package decant.run.map;

import decant.mapping.Value;
import decant.run.plan.Field;
import decant.value.Key;
import org.jspecify.annotations.Nullable;

/** An {@code idOf} of one row. Each try at writing the batch resolves it afresh. */
public final class Wanted {
    public final Field field;
    public final String migration;
    public final Key key;

    /** The new id, if the row has one already. */
    public @Nullable Object id;

    /** Otherwise the row itself, if it is being written with this batch. */
    public @Nullable Item item;

    /** Otherwise what is known of why not. */
    public String whyMissing = "";

    /** Whether the row was too far along a chain to be fetched, so that the id must be filled in later. */
    public boolean postponed;

    Wanted(Field field, String migration, Key key) {
        this.field = field;
        this.migration = migration;
        this.key = key;
    }

    public Value.Reference reference() {
        return (Value.Reference) field.value();
    }

    @Override
    public String toString() {
        return "id of '" + migration + "' " + key;
    }
}
