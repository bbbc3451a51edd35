package decant.run.read;

import decant.store.Sequential;
import decant.value.Key;
import decant.value.Weight;
import org.jspecify.annotations.Nullable;

/**
 * A legacy row as it was read.
 *
 * @param values null if it was asked for by key and is not there
 * @param twin whether an earlier row has the same key, although the key ought to be unique
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Legacy(
        Key key, @Nullable Object @Nullable [] values, boolean twin, long weight, Sequential.@Nullable Place place) {
    public Legacy(Key key, @Nullable Object @Nullable [] values, boolean twin) {
        this(key, values, twin, null);
    }

    Legacy(Key key, @Nullable Object @Nullable [] values, boolean twin, Sequential.@Nullable Place place) {
        this(key, values, twin, values == null ? 0 : Weight.of(values), place);
    }
}
