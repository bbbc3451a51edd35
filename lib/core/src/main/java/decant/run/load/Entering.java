package decant.run.load;

import decant.run.ledger.Entry;
import decant.run.plan.Block;
import decant.run.plan.Plan;
import decant.store.Cells;
import decant.store.Cursor;
import decant.store.Ledger;
import decant.value.Conversion;
import decant.value.Fingerprint;
import decant.value.Key;
import decant.value.Malformed;
import decant.value.TextType;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Converts the rows of a {@link Pour} as they pass, and makes the ledger's entry for each. */
final class Entering implements Cursor, Cells {
    private static final long MOST_BYTES = 8 << 20;

    final Map<Key, byte[]> entries = new LinkedHashMap<>();

    @Nullable
    Key last;

    private final Cursor rows;
    private final Block block;
    private final Conversion conversion;
    private final int[] legacyKey;
    /** Whether a column's text is stored as it comes, and is needed for nothing but the fingerprint. */
    private final boolean[] passes;

    private final @Nullable Object[] read;
    private final @Nullable Object[] converted;
    private @Nullable Cells onward;
    private int column;
    private long fingerprint;
    private long keyBytes;

    Entering(Plan plan, Cursor rows, Conversion conversion) {
        this.rows = rows;
        this.block = plan.root();
        this.conversion = conversion;
        this.legacyKey = Pour.copied(plan).positions(plan.feed.select.key());
        this.read = new Object[block.columns.size()];
        this.converted = new Object[read.length];
        this.passes = new boolean[read.length];
        for (int i = 0; i < passes.length; i++) {
            passes[i] = block.columns.get(i).type() instanceof TextType text && !text.padded();
        }
        IntStream.concat(IntStream.of(legacyKey), IntStream.of(block.key)).forEach(i -> passes[i] = false);
    }

    /** Whether the copied columns hold both keys, and the target stores them as they are given. */
    static boolean suits(Plan plan) {
        Block block = plan.root();
        return block.keyed
                && block.generated < 0
                && !block.readsBack
                && Pour.copied(plan).columns().containsAll(plan.feed.select.key());
    }

    @Override
    public boolean next(Cells cells) {
        if (!start(cells).next(this)) {
            return false;
        }
        enter();
        return true;
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        @Nullable Object[] row = start(null).next();
        if (row == null) {
            return null;
        }
        Arrays.asList(row).forEach(this::value);
        enter();
        return converted.clone();
    }

    @Override
    public void whole(long value) {
        value(value);
    }

    @Override
    public void text(byte[] utf8) {
        if (passes[column] && onward != null) {
            fingerprint = Fingerprint.next(fingerprint, Fingerprint.ofText(utf8));
            onward.text(utf8);
            column++;
        } else {
            value(Malformed.textOr(utf8, 0, utf8.length));
        }
    }

    @Override
    public void value(@Nullable Object value) {
        Object held = block.columns.get(column).convert(value, conversion);
        fingerprint = Fingerprint.next(fingerprint, Fingerprint.of(held));
        read[column] = value;
        converted[column++] = held;
        if (onward != null) {
            onward.value(held);
        }
    }

    @Override
    public void close() {
        rows.close();
    }

    private Cursor start(@Nullable Cells cells) {
        onward = cells;
        column = 0;
        fingerprint = 0;
        return rows;
    }

    private void enter() {
        Key key = Key.at(read, legacyKey);
        Key own = Key.at(converted, block.key);
        keyBytes += key.bytes().length + own.bytes().length;
        if (key.bytes().length > Ledger.MOST_KEY_BYTES || keyBytes > MOST_BYTES) {
            throw new Pour.Spilled();
        }
        entries.put(
                key,
                Entry.of(List.of(Entry.Part.root(block.shape, own, fingerprint)))
                        .encode());
        last = key;
    }
}
