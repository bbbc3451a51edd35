package decant.run.ledger;

import decant.run.plan.Shape;
import decant.value.Bytes;
import decant.value.Key;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ledger's record of one legacy row. A row that was skipped or rejected has an entry with no parts.
 *
 * @param winner the row that it is a duplicate of
 * @param pulledIn the run that wrote it ahead of its turn, because another row needed it or a lane added it; otherwise 0
 */
public record Entry(List<Part> parts, @Nullable Key winner, long pulledIn) {
    public static final Entry EMPTY = new Entry(List.of(), null, 0);

    private static final int WINNER = 1;
    private static final int PULLED = 2;
    private static final int ROOT = 1;
    private static final int ADOPTED = 2;
    private static final int PATH = 4;
    private static final int RESPELLED = 8;

    /**
     * One target row.
     *
     * @param path tells it from the other rows of its block
     * @param fingerprint of the values that were given to the target
     * @param stored of the values that the target then held, which a trigger or its own spelling can make different
     * @param root whether {@code idOf} means this row
     */
    public record Part(int shape, Key path, Key key, long fingerprint, long stored, boolean root, boolean adopted) {
        /** The one row of a legacy row, which the target holds as it was given. */
        public static Part root(Shape shape, Key key, long fingerprint) {
            return new Part(shape.id(), Key.EMPTY, key, fingerprint, fingerprint, true, false);
        }
    }

    public static Entry of(List<Part> parts) {
        return new Entry(parts, null, 0);
    }

    public static @Nullable Object idAmong(List<Part> parts) {
        for (Part part : parts) {
            if (part.root()) {
                return part.key().first();
            }
        }
        return null;
    }

    public static Entry decode(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        int header = in.get();
        Key winner = (header & WINNER) != 0 ? key(in) : null;
        long pulledIn = (header & PULLED) != 0 ? in.getLong() : 0;
        List<Part> parts = new ArrayList<>(2);
        while (in.hasRemaining()) {
            int flags = in.get();
            int shape = in.getInt();
            Key path = (flags & PATH) != 0 ? key(in) : Key.EMPTY;
            Key key = key(in);
            long fingerprint = in.getLong();
            long stored = (flags & RESPELLED) != 0 ? in.getLong() : fingerprint;
            parts.add(new Part(shape, path, key, fingerprint, stored, (flags & ROOT) != 0, (flags & ADOPTED) != 0));
        }
        return new Entry(parts, winner, pulledIn);
    }

    public byte[] encode() {
        Bytes out = new Bytes(1 + 24 * parts.size());
        out.putByte((winner != null ? WINNER : 0) | (pulledIn != 0 ? PULLED : 0));
        if (winner != null) {
            put(winner, out);
        }
        if (pulledIn != 0) {
            out.putLong(pulledIn);
        }
        for (Part part : parts) {
            boolean path = part.path().bytes().length > 0;
            boolean respelled = part.stored() != part.fingerprint();
            out.putByte((part.root() ? ROOT : 0)
                    | (part.adopted() ? ADOPTED : 0)
                    | (path ? PATH : 0)
                    | (respelled ? RESPELLED : 0));
            out.putInt(part.shape());
            if (path) {
                put(part.path(), out);
            }
            put(part.key(), out);
            out.putLong(part.fingerprint());
            if (respelled) {
                out.putLong(part.stored());
            }
        }
        return out.toArray();
    }

    private static void put(Key key, Bytes out) {
        out.putVarint(key.bytes().length).put(key.bytes());
    }

    private static Key key(ByteBuffer in) {
        byte[] bytes = new byte[Bytes.readVarint(in)];
        in.get(bytes);
        return Key.fromBytes(bytes);
    }
}
