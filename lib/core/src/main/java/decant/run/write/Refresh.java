package decant.run.write;

import decant.run.ledger.Desk;
import decant.run.map.BatchMapper;
import decant.run.map.Item;
import decant.run.map.Mapped;
import decant.run.plan.Plan;
import decant.run.read.LegacyReader;
import decant.run.work.Retry;
import decant.value.Chunks;
import decant.value.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Reads chosen rows afresh and makes the target match, while no other writer can touch them. */
public final class Refresh {
    private static final int ROWS = 500;

    private final Desk desk;
    private final Plan plan;

    public Refresh(Desk desk, Plan plan) {
        this.desk = desk;
        this.plan = plan;
    }

    /** With {@code overwrite}, the target's own edits are undone. */
    public List<Item> keys(List<Key> keys, boolean overwrite) {
        List<Item> items = new ArrayList<>();
        keys(keys, overwrite, items::add);
        return items;
    }

    /** The same, for more rows than fit in memory. */
    public void keys(List<Key> keys, boolean overwrite, Consumer<Item> each) {
        for (List<Key> some : Chunks.of(keys, ROWS)) {
            // Rows without a key cannot be read again; only a complete scan gives their keys, and only when they have
            // gone.
            rows(
                            () -> plan.feed.keyed()
                                    ? read(some)
                                    : some.stream().map(Mapped::gone).toList(),
                            overwrite)
                    .forEach(each);
        }
    }

    /** The rows are asked for once the migration has been seized. */
    public List<Item> rows(Supplier<List<Mapped>> rows, boolean overwrite) {
        Supplier<List<Item>> write = () -> desk.write(true, transaction -> {
            desk.seize(transaction, plan.name);
            Batch batch = new Batch(desk, transaction, plan, rows.get(), false);
            if (plan.direct) {
                batch.findInTarget();
            }
            batch.write(overwrite, true, false, new Clashes());
            return batch.items();
        });
        return desk.isSingle() ? write.get() : Retry.briefly(write);
    }

    public List<Mapped> read(List<Key> keys) {
        return BatchMapper.mapAll(plan, desk.books, LegacyReader.read(plan.feed, keys));
    }
}
