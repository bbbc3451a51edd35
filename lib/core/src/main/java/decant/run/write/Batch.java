package decant.run.write;

import decant.run.ledger.Desk;
import decant.run.ledger.Entry;
import decant.run.ledger.TargetRows;
import decant.run.map.Culprit;
import decant.run.map.Draft;
import decant.run.map.Item;
import decant.run.map.Mapped;
import decant.run.plan.Block;
import decant.run.plan.Plan;
import decant.store.Contention;
import decant.store.Ledger;
import decant.store.Refused;
import decant.store.Transaction;
import decant.value.IntegerType;
import decant.value.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Some mapped rows and their ledger records, within one transaction. */
public final class Batch {
    private final Desk desk;
    private final Transaction transaction;
    private final Plan plan;
    private final Duplicates duplicates;
    private final List<Item> items;

    /** With {@code unseen}, it is certain that neither the ledger nor the target knows any of the rows. */
    public Batch(Desk desk, Transaction transaction, Plan plan, List<Mapped> rows, boolean unseen) {
        this.desk = desk;
        this.transaction = transaction;
        this.plan = plan;
        this.duplicates = new Duplicates(desk.books, transaction);
        this.items = load(plan, rows, false, unseen);
    }

    /** A live list: the caller may leave items out before writing, and rows that had to join are added to it. */
    public List<Item> items() {
        return items;
    }

    /**
     * Makes the target and the ledger match, and says whether either changed.
     *
     * @param overwrite whether the target's own edits are undone
     * @param alone whether every earlier batch has committed
     * @param restamp whether notes that still hold are marked as this run's
     */
    public boolean write(boolean overwrite, boolean alone, boolean restamp, Clashes clashes) {
        items.addAll(new References(desk, transaction, plan, (other, rows) -> load(other, rows, true, false))
                .resolve(items));

        new Narrowing(items, desk.order.refersWithinGroup(plan.name)).run(some -> {
            try (Transaction attempt = transaction.nested()) {
                new Attempt(desk, attempt, some, overwrite, clashes).write(alone);
                attempt.commit();
            } catch (Refused | Culprit e) {
                // The row that it should have matched may be one of an earlier batch, which it could not see.
                throw !alone && plan.adopts() ? new Contention("a match must be made in its batch's turn", null) : e;
            }
        });
        // A fetched row that gave nothing is left for its own turn.
        items.removeIf(item -> item.pulled && (item.parts.isEmpty() || item.parts == item.previous));
        Map<Plan, Bookkeeper> keepers = new HashMap<>();
        Function<Plan, Bookkeeper> keeper =
                owner -> keepers.computeIfAbsent(owner, absent -> new Bookkeeper(desk, transaction, owner, restamp));
        Bookkeeper own = keeper.apply(plan);
        duplicates.settle(items).forEach(donor -> keeper.apply(donor.plan).record(donor));
        items.forEach(item -> (item.plan == plan ? own : keeper.apply(item.plan)).record(item));
        return keepers.values().stream().map(Bookkeeper::save).reduce(false, Boolean::logicalOr);
    }

    /** Works out what each row's drafts would be, without writing or fetching anything. */
    public void rehearse() {
        new References(desk, transaction, plan, null).resolve(items);
        Binder binder = new Binder(new Lookups(desk.books, transaction, items));
        Reconciler reconciler = new Reconciler(desk.books, transaction, false);
        for (Item item : items) {
            binder.bind(item);
            reconciler.pair(item);
            for (Draft draft : item.drafts) {
                draft.followLinks();
            }
        }
    }

    /** Gives the items of a direct migration the target's own rows as their previous parts. */
    public void findInTarget() {
        if (plan.paired) {
            return;
        }
        Block block = plan.root();
        TargetRows.Layout layout = TargetRows.Layout.of(block);
        Function<Item, Key> keyOf = item -> Key.at(item.mapped.pieces().get(0).values, block.key);
        List<Item> rows = items.stream()
                .filter(item -> item.mapped.kind() == Mapped.Kind.ROWS)
                .toList();
        new TargetRows(desk.books, transaction).read(layout, rows, keyOf, false, (item, row) -> {
            Key key = keyOf.apply(item);
            // 'Kit' must not overwrite 'kit', even where the target cannot tell them apart.
            if (!(block.columns.get(block.key[0]).type() instanceof IntegerType && block.key.length == 1)
                    && !layout.key(row).equals(key)) {
                return;
            }
            item.previous = List.of(Entry.Part.root(block.shape, key, layout.fingerprint(row)));
        });
    }

    private List<Item> load(Plan owner, List<Mapped> rows, boolean pulled, boolean unseen) {
        List<Item> loaded = new ArrayList<>(rows.size());
        rows.forEach(row -> loaded.add(new Item(owner, row, pulled)));
        if (!unseen && desk.books.has(owner.name) && !rows.isEmpty()) {
            List<Key> keys = rows.stream().map(Mapped::key).toList();
            Map<Key, byte[]> entries =
                    owner.direct ? Map.of() : desk.books.entries(transaction, owner.name, keys, !pulled);
            Map<Key, Ledger.Note> notes =
                    transaction.ledger().notes(desk.books.account(owner.name)).get(keys, true);
            for (Item item : loaded) {
                byte[] entry = entries.get(item.key());
                item.stored = entry == null ? null : Entry.decode(entry);
                item.previous = item.stored == null ? List.of() : item.stored.parts();
                item.storedNote = notes.isEmpty() ? null : notes.get(item.key());
            }
            duplicates.inherit(owner, loaded);
        }
        if (owner.feed.source instanceof Paired paired) {
            loaded.forEach(item -> item.previous = paired.previous(item));
        }
        return loaded;
    }
}
