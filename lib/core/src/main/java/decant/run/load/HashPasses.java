package decant.run.load;

import decant.value.Fingerprint;
import decant.value.Key;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** Finds the keys of one stream that another lacks, in bounded memory, by going through both once for each share. */
public final class HashPasses {
    private static final int MOST_HASHES = 4_000_000;

    private HashPasses() {}

    /**
     * Two keys that hash alike can only hide a stranger, and never make one.
     *
     * @param known gives its keys to the consumer; about {@code expected} of them
     * @param pass gets a test that is true of the keys in this pass's share that are not known
     */
    public static void run(long expected, Consumer<Consumer<Key>> known, Consumer<Predicate<Key>> pass) {
        long shares = expected / MOST_HASHES + 1;
        for (long i = 0; i < shares; i++) {
            long share = i;
            LongStream.Builder collected = LongStream.builder();
            known.accept(key -> {
                long hash = Fingerprint.of(key.bytes());
                if (Math.floorMod(hash, shares) == share) {
                    collected.add(hash);
                }
            });
            long[] hashes = collected.build().toArray();
            Arrays.sort(hashes);
            pass.accept(key -> {
                long hash = Fingerprint.of(key.bytes());
                return Math.floorMod(hash, shares) == share && Arrays.binarySearch(hashes, hash) < 0;
            });
        }
    }
}
