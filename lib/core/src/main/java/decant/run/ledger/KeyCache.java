package decant.run.ledger;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import decant.value.Key;
import org.jspecify.annotations.Nullable;

/**
 * A bounded view of the ledger: legacy key to new id. It is probed once for every reference of every row, so it is one
 * flat array in sets of four slots, which grows to a limit and then forgets old keys. A slot is a key's hash in two
 * words, and its id if that is a whole number. {@link DenseIds} takes what suits it first. Callers synchronize on it.
 */
public final class KeyCache {
    private static final Hasher128 HASHER = Hashing.murmur3_128();
    private static final int WAYS = 4;
    private static final int WORDS = 3;
    private static final int BYTES_PER_SLOT = 32;
    private static final int BYTES_PER_OTHER_ID = 64;
    private static final int MOST_SLOTS = 1 << 22;

    private final long mostBytes = Runtime.getRuntime().maxMemory() / 5;
    private final DenseIds dense = new DenseIds();
    private long[] words = new long[WORDS * 1024];
    /** The ids of other kinds; empty until there is one. */
    private @Nullable Object[] others = {};

    private int size;

    public @Nullable Object get(int account, Key key) {
        Long near = key.isWholeNumber() ? dense.get(account, (Long) requireNonNull(key.first())) : null;
        if (near != null) {
            return near;
        }
        HashValue128 hash = HASHER.hashBytesTo128Bits(key.bytes());
        int slot = find(hash.getLeastSignificantBits() + account, hash.getMostSignificantBits() | 1);
        return slot < 0 ? null : idAt(words, others, slot);
    }

    /** A null id forgets the key. */
    public void put(int account, Key key, @Nullable Object id) {
        long bytesPerSlot = others.length == 0 ? BYTES_PER_SLOT : BYTES_PER_OTHER_ID;
        long room = Math.min(mostBytes * 3 / 4, mostBytes - slots() * bytesPerSlot);
        if (key.isWholeNumber() && dense.put(account, (Long) requireNonNull(key.first()), id, room)) {
            return;
        }
        if (size > slots() / 8 * 5
                && slots() * 2L <= Math.min(MOST_SLOTS, (mostBytes - dense.bytes()) / bytesPerSlot)) {
            grow();
        }
        HashValue128 hash = HASHER.hashBytesTo128Bits(key.bytes());
        put(hash.getLeastSignificantBits() + account, hash.getMostSignificantBits() | 1, id);
    }

    /** A slot is vacant where its high word is 0, which no key's is. */
    private void put(long low, long high, @Nullable Object id) {
        int slot = find(low, high);
        if (slot < 0) {
            slot = vacancy(low, high);
        }
        size += (id == null ? 0 : 1) - (words[WORDS * slot + 1] == 0 ? 0 : 1);
        words[WORDS * slot] = low;
        words[WORDS * slot + 1] = id == null ? 0 : high;
        words[WORDS * slot + 2] = id instanceof Long whole ? whole : 0;
        if (others.length == 0 && id != null && !(id instanceof Long)) {
            others = new Object[slots()];
        }
        if (others.length > 0) {
            others[slot] = id instanceof Long ? null : id;
        }
    }

    /** A key may be in either of two sets, so that few are lost before the cache is full. */
    private int find(long low, long high) {
        for (int way = 0; way < 2 * WAYS; way++) {
            int slot = slot(low, high, way);
            if (words[WORDS * slot] == low && words[WORDS * slot + 1] == high) {
                return slot;
            }
        }
        return -1;
    }

    private int vacancy(long low, long high) {
        for (int way = 0; way < 2 * WAYS; way++) {
            if (words[WORDS * slot(low, high, way) + 1] == 0) {
                return slot(low, high, way);
            }
        }
        return slot(low, high, (int) (high >>> 61));
    }

    private int slot(long low, long high, int way) {
        return ((int) (way < WAYS ? low : high >>> 1) * WAYS + way % WAYS) & (slots() - 1);
    }

    private int slots() {
        return words.length / WORDS;
    }

    private void grow() {
        long[] oldWords = words;
        @Nullable Object[] oldOthers = others;
        words = new long[oldWords.length * 2];
        others = new Object[oldOthers.length * 2];
        size = 0;
        for (int slot = 0; slot < oldWords.length / WORDS; slot++) {
            if (oldWords[WORDS * slot + 1] != 0) {
                put(oldWords[WORDS * slot], oldWords[WORDS * slot + 1], idAt(oldWords, oldOthers, slot));
            }
        }
    }

    private static Object idAt(long[] words, @Nullable Object[] others, int slot) {
        Object other = others.length == 0 ? null : others[slot];
        return other != null ? other : (Object) words[WORDS * slot + 2];
    }
}
