package decant.run.write;

import decant.run.ledger.Desk;
import decant.run.ledger.Entry;
import decant.run.map.Item;
import decant.run.plan.Order;
import decant.run.plan.Plan;
import decant.run.work.Crew;
import decant.value.Key;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Fills the key cache ahead of the rows that will ask it. */
public final class KeyCaching {
    /** To read a parent's entries in order costs about a tenth of looking them up. */
    private static final int ENTRIES_PER_ROW = 10;

    private static final int FEWEST_ROWS = 2000;
    /** More would only push each other out. */
    private static final int MOST_ENTRIES = 4_000_000;

    private static final int PAGE = 20_000;

    private KeyCaching() {}

    /** Puts the ids of rows that are settled in the key cache, if any migration refers to them. */
    public static void remember(Desk desk, Plan plan, List<Item> items) {
        if (!desk.order.isReferredTo(plan.name) || !desk.books.has(plan.name)) {
            return;
        }
        int account = desk.books.account(plan.name);
        synchronized (desk.cache) {
            for (Item item : items) {
                if (item.plan == plan) {
                    desk.cache.put(account, item.key(), cachedId(item.parts, item.mapped.winner()));
                }
            }
        }
    }

    /** Reads the ids of those of the plan's parents that so many rows would look up a good share of. */
    public static void preload(Desk desk, Plan plan, long rows, Crew crew) {
        if (rows < FEWEST_ROWS) {
            return;
        }
        long most = Math.min(MOST_ENTRIES, rows * ENTRIES_PER_ROW);
        List<String> parents = Order.referencesOf(plan.migration).stream()
                .filter(parent -> desk.books.has(parent) && !desk.cached.contains(parent))
                .filter(parent -> !desk.order.groupOf(plan.name).contains(parent))
                .filter(parent -> estimate(desk, parent) <= most)
                .toList();
        crew.forEach(parents, parent -> {
            long entries = desk.read(
                    look -> look.ledger().entries(desk.books.account(parent)).count());
            if (entries <= most && desk.cached.add(parent)) {
                desk.pageEntries(parent, PAGE, page -> remember(desk, parent, page));
            }
        });
    }

    /** The same as for items, from their entries. */
    public static void remember(Desk desk, String migration, Map<Key, byte[]> entries) {
        if (!desk.order.isReferredTo(migration)) {
            return;
        }
        int account = desk.books.account(migration);
        synchronized (desk.cache) {
            entries.forEach((key, bytes) -> {
                Entry entry = Entry.decode(bytes);
                desk.cache.put(account, key, cachedId(entry.parts(), entry.winner()));
            });
        }
    }

    /** Spares it counting a large parent's entries, which reads them all. It is 0 where nothing is known. */
    private static long estimate(Desk desk, String parent) {
        Plan plan = desk.plans.made(parent);
        return plan == null ? 0 : plan.feed.select.table().estimatedRows();
    }

    /** A duplicate has its winner's id, which only the ledger can give. */
    private static @Nullable Object cachedId(List<Entry.Part> parts, @Nullable Key winner) {
        return winner == null ? Entry.idAmong(parts) : null;
    }
}
