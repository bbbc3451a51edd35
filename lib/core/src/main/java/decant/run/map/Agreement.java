package decant.run.map;

import static java.util.Objects.requireNonNull;

import decant.value.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row as both tables of a sync held it when they last agreed: its key and its fingerprint, in each one's own types. */
public record Agreement(Key sourceKey, long source, Key targetKey, long target) {
    public Agreement reversed() {
        return new Agreement(targetKey, target, sourceKey, source);
    }

    public byte[] encode() {
        return Key.of(sourceKey.bytes(), source, target).bytes();
    }

    public static Agreement decode(Key targetKey, byte[] stored) {
        List<@Nullable Object> parts = Key.fromBytes(stored).values();
        return new Agreement(
                Key.fromBytes((byte[]) requireNonNull(parts.get(0))),
                (Long) requireNonNull(parts.get(1)),
                targetKey,
                (Long) requireNonNull(parts.get(2)));
    }
}
