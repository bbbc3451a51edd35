package decant.run.read;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import decant.value.DecantException;
import decant.value.Key;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Arrays;

/**
 * Counts equal keys that arrive in any order, which spares a sort. It is a hash table whose slots hold 96 bits of a
 * key's hash and its count, and which leaves the heap for temporary files as it grows. Not thread-safe.
 */
final class Occurrences {
    private static final Hasher128 HASHER = Hashing.murmur3_128();
    private static final int SHARD_BITS = 6;
    private static final int FIRST_LONGS = 8;
    private static final int MOST_LONGS_IN_HEAP = 1 << 15;
    private static final long COUNT = 0xFFFF_FFFFL;

    private final LongBuffer[] shards = new LongBuffer[1 << SHARD_BITS];
    private final int[] sizes = new int[shards.length];

    Occurrences() {
        Arrays.setAll(shards, i -> allocate(FIRST_LONGS));
    }

    /** How often the key has come, this time included. */
    long count(Key key) {
        HashValue128 hash = HASHER.hashBytesTo128Bits(key.bytes());
        long high = hash.getMostSignificantBits();
        long low = hash.getLeastSignificantBits() & ~COUNT;
        int index = (int) (high >>> (Long.SIZE - SHARD_BITS));
        LongBuffer shard = shards[index];
        int slot = slot(shard, high, low);
        long count = (shard.get(slot + 1) & COUNT) + 1;
        shard.put(slot, high).put(slot + 1, low | count);
        if (count == 1 && ++sizes[index] > shard.capacity() / 8 * 3) {
            shards[index] = grown(shard);
        }
        return count;
    }

    /** The slot that holds the hash, or else the empty one in which it belongs. */
    private static int slot(LongBuffer shard, long high, long low) {
        int mask = shard.capacity() - 2;
        for (int slot = (int) high & mask; ; slot = (slot + 2) & mask) {
            long held = shard.get(slot + 1);
            if (held == 0 || ((held & ~COUNT) == low && shard.get(slot) == high)) {
                return slot;
            }
        }
    }

    private static LongBuffer grown(LongBuffer shard) {
        LongBuffer larger = allocate(shard.capacity() * 2);
        for (int old = 0; old < shard.capacity(); old += 2) {
            long high = shard.get(old);
            long held = shard.get(old + 1);
            if (held != 0) {
                int slot = slot(larger, high, held & ~COUNT);
                larger.put(slot, high).put(slot + 1, held);
            }
        }
        return larger;
    }

    private static LongBuffer allocate(int longs) {
        if (longs <= MOST_LONGS_IN_HEAP) {
            return LongBuffer.allocate(longs);
        }
        // A mapping outlives its file's name, so even a killed run leaves nothing behind.
        try (FileChannel file =
                FileChannel.open(Files.createTempFile("decant-keys", null), READ, WRITE, DELETE_ON_CLOSE)) {
            return file.map(FileChannel.MapMode.READ_WRITE, 0, (long) longs * Long.BYTES)
                    .order(ByteOrder.nativeOrder())
                    .asLongBuffer();
        } catch (IOException e) {
            throw new DecantException(
                    "cannot use a temporary file (" + e + "). Make room, or set java.io.tmpdir to another folder.", e);
        }
    }
}
