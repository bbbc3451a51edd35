package decant.run.plan;

import decant.value.Fingerprint;
import decant.value.Key;
import java.util.List;

/**
 * What a block wrote: the ledger keeps it, so that rows can be found and compared after their script has changed.
 *
 * @param slot names the block within its migration
 * @param key the columns that find a row; in a table without a key, all that were written
 * @param compared the columns that the fingerprint covers
 */
public record Shape(int id, String slot, String table, List<String> key, List<String> compared) {
    public static Shape of(String slot, String table, List<String> key, List<String> compared) {
        return new Shape((int) Fingerprint.of(encode(slot, table, key, compared).bytes()), slot, table, key, compared);
    }

    public static Shape decode(Key stored) {
        List<String> words = stored.values().stream().map(String::valueOf).toList();
        int keyEnd = 3 + Integer.parseInt(words.get(2));
        return of(words.get(0), words.get(1), words.subList(3, keyEnd), words.subList(keyEnd, words.size()));
    }

    public Key encode() {
        return encode(slot, table, key, compared);
    }

    private static Key encode(String slot, String table, List<String> key, List<String> compared) {
        return Key.of(slot, table, key.size()).then(Key.of(key.toArray())).then(Key.of(compared.toArray()));
    }
}
