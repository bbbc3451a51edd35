package decant.run.statement;

import static java.util.Objects.requireNonNull;

import decant.relation.Line;
import decant.run.map.Agreement;
import decant.run.map.Pair;
import decant.store.Cursor;
import decant.store.scan.Spill;
import decant.value.Key;
import decant.value.Texts;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Goes through both sides of a snapshot in step, and gives the rows of a {@link PairedSource}. */
final class PairedRows implements Cursor {
    private final Pairing pairing;
    private final @Nullable Snapshot own;
    private final Spill.Walk source;
    private final Spill.Walk target;
    private final Spill.Walk everywhere;
    private final Spill.Walk agreements;
    private long left;
    private @Nullable Key last;

    /**
     * @param limit 0 for all
     * @param owned whether closing it closes the snapshot
     */
    PairedRows(Pairing pairing, Snapshot snapshot, long limit, boolean owned) {
        this.pairing = pairing;
        this.own = owned ? snapshot : null;
        this.source = snapshot.source.walk();
        this.target = snapshot.target.walk();
        this.everywhere = snapshot.everywhere.walk();
        this.agreements = snapshot.agreements.walk();
        this.left = limit == 0 ? Long.MAX_VALUE : limit;
    }

    static @Nullable Agreement agreement(Spill.Walk agreements, Key key) {
        return agreements.reach(key)
                ? Agreement.decode(key, (byte[]) requireNonNull(agreements.take()[0]))
                : null;
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        Key key = source.key();
        if (key == null || left-- == 0) {
            return null;
        }
        long number = source.number();
        Line line = Line.ofFlat(source.take());
        Object[] held = target.reach(key) ? target.take() : null;
        Pair pair = new Pair(line, held, line.fault(), null, agreement(agreements, key));
        int width = pairing.block.compared.length;
        @Nullable Object[] row = Arrays.copyOf(line.values(), width + 2);
        row[width] = number;
        row[width + 1] = pairing.key.length == 0 || line.fault() != null ? pair : judge(key, pair);
        last = key;
        return row;
    }

    @Override
    public void close() {
        List.of(source, target, everywhere, agreements).forEach(Spill.Walk::close);
        if (own != null) {
            own.close();
        }
    }

    private Pair judge(Key key, Pair pair) {
        Object[] values = pair.line().values();
        Object[] held = pair.held();
        for (int position : pairing.key) {
            if (values[position] == null) {
                return pair.rejected("has a NULL in its key", "Fill it in, or name other columns after on.");
            }
        }
        if (key.equals(last)) {
            return pair.rejected("has the same key as an earlier row", "Name columns that are unique after on.");
        }
        if (held != null && (target.pass(key) > 0 || everywhere.pass(key) > 1)) {
            return pair.rejected(
                    "matches several rows of " + pairing.block.table.name(), "Name columns that are unique after on.");
        }
        Sync sync = pairing.sync;
        if (sync == null) {
            return pair;
        }
        Object[] own = pairing.asHeld(pair.line());
        for (int position : pairing.key) {
            if (own[position] instanceof String text && !text.equals(Texts.of(requireNonNull(values[position])))) {
                return pair.rejected("has a key that would not come back the same", "Give both keys one type.");
            }
        }
        Long there = held == null ? null : (Long) pairing.fingerprint(held);
        return sync.judge(pair, pairing.fingerprint(own), there, there != null && there == pairing.fingerprint(values));
    }
}
