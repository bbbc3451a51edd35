package decant.run.write;

import static java.util.Objects.requireNonNull;

import decant.run.ledger.Desk;
import decant.run.ledger.Entry;
import decant.run.ledger.TargetRows;
import decant.run.map.Culprit;
import decant.run.map.Draft;
import decant.run.map.Item;
import decant.run.map.Mapped;
import decant.run.plan.Block;
import decant.run.plan.Plan;
import decant.store.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** One try at making the target match some items. It throws {@link Refused} or {@link Culprit} if it has to be undone. */
final class Attempt {
    private final Desk desk;
    private final Transaction transaction;
    private final List<Item> items;
    private final List<Plan> plans;
    private final Reconciler reconciler;
    private final Adoption adoption;
    private final Clashes clashes;

    Attempt(Desk desk, Transaction transaction, List<Item> items, boolean overwrite, Clashes clashes) {
        this.clashes = clashes;
        this.desk = desk;
        this.transaction = transaction;
        this.items = items;
        this.plans = new ArrayList<>(1);
        for (Item item : items) {
            if (!plans.contains(item.plan)) {
                plans.add(item.plan);
            }
        }
        this.reconciler = new Reconciler(desk.books, transaction, overwrite);
        this.adoption = new Adoption(desk.books, transaction);
    }

    /** @param alone whether every earlier batch has committed */
    void write(boolean alone) {
        Lookups lookups = new Lookups(desk.books, transaction, items);
        while (!decide(new Binder(lookups))) {
            // A row that others need has been refused, so those are decided again without it.
        }
        if (plans.stream().noneMatch(plan -> desk.order.refersWithinGroup(plan.name))) {
            clashes.reject(items, transaction);
        }
        List<Draft> writes = new ArrayList<>(items.size());
        Map<Item, List<Entry.Part>> doomed = new HashMap<>();
        for (Item item : items) {
            for (Draft draft : item.drafts) {
                if (draft.action == Draft.Action.UPDATE && !draft.block.keyed) {
                    draft.action = Draft.Action.INSERT;
                    doomed.computeIfAbsent(item, absent -> new ArrayList<>()).add(requireNonNull(draft.previous));
                }
                if (draft.writes()) {
                    writes.add(draft);
                }
            }
            if (!item.dropped.isEmpty()) {
                doomed.computeIfAbsent(item, absent -> new ArrayList<>()).addAll(item.dropped);
            }
        }
        lookups.create(writes, alone);
        new UnguardedReferences(desk, transaction).check(plans, writes);
        // A part whose id its row holds can go only after the update; any other goes first, to free its unique values.
        doomed.keySet().retainAll(remove(doomed).keySet());
        new RowWriter(
                        transaction,
                        plans.stream().flatMap(plan -> plan.blocks.stream()).toList(),
                        writes,
                        clashes)
                .write();
        remove(doomed).forEach((item, table) -> {
            throw new Culprit(item, Remover.stillNeeded(table));
        });
        plans.forEach(plan -> plan.blocks.stream()
                .filter(block -> block.readsBack && (!plan.direct || plan.syncs()))
                .forEach(block -> readBack(block, writes)));
        for (Plan plan : plans) {
            if (plan.feed.source instanceof Paired paired) {
                paired.keepInScope(new TargetRows(desk.books, transaction), writes);
            }
        }
        items.forEach(Attempt::record);
        plans.stream()
                .filter(plan -> plan.root().matchOn.length > 0)
                .forEach(plan -> adoption.claim(
                        plan,
                        items.stream()
                                .filter(item -> item.plan == plan && item.parts != item.previous)
                                .map(Item::root)
                                .filter(Objects::nonNull)
                                .filter(root -> !root.absent)
                                .toList()));
    }

    /** Says whether the decisions stand. */
    private boolean decide(Binder binder) {
        for (Item item : items) {
            if (!item.settled) {
                binder.bind(item);
                // Later rows then see at once that it gives no id.
                item.settled = item.mapped.kind() != Mapped.Kind.ROWS;
            }
        }
        if (!Binder.connect(items)) {
            return false;
        }
        items.forEach(reconciler::pair);
        plans.stream()
                .flatMap(plan -> plan.blocks.stream())
                .filter(block -> block.matchOn.length > 0)
                .forEach(block -> {
                    List<Draft> drafts = items.stream()
                            .flatMap(item -> Stream.of(item.drafts))
                            .filter(draft -> draft.block == block && draft.previous == null)
                            .toList();
                    if (!drafts.isEmpty()) {
                        adoption.match(block, drafts);
                    }
                });
        reconciler.decide(items);
        boolean stand = true;
        for (Item item : items) {
            for (Draft draft : item.drafts) {
                for (Draft parent : draft.parents) {
                    if (parent.item.outcome == Item.Outcome.REJECTED) {
                        parent.item.settled = true;
                        stand = false;
                    }
                }
            }
        }
        return stand;
    }

    private Map<Item, String> remove(Map<Item, List<Entry.Part>> doomed) {
        return doomed.isEmpty() ? Map.of() : new Remover<>(desk.books, transaction, doomed).remove();
    }

    private void readBack(Block block, List<Draft> writes) {
        TargetRows.Layout layout = TargetRows.Layout.of(block);
        List<Draft> written =
                writes.stream().filter(draft -> draft.block == block).toList();
        new TargetRows(desk.books, transaction)
                .read(layout, written, Draft::key, false, (draft, row) -> draft.held = layout.fingerprint(row));
    }

    /** Sets the item's parts and outcome from what was done. */
    private static void record(Item item) {
        boolean wrote = !item.dropped.isEmpty();
        boolean adopted = false;
        boolean same = item.drafts.length == item.previous.size();
        for (int i = 0; i < item.drafts.length; i++) {
            Draft draft = item.drafts[i];
            wrote |= draft.writes();
            adopted |= draft.isAdopted();
            same = same
                    && !draft.writes()
                    && draft.held == null
                    && item.previous.get(i).equals(draft.previous);
        }
        if (item.drafts.length == 0) {
            return;
        }
        if (wrote) {
            item.outcome = item.previous.isEmpty() && !adopted ? Item.Outcome.INSERTED : Item.Outcome.UPDATED;
        }
        if (!item.plan.direct) {
            List<Entry.Part> parts = same ? item.previous : partsOf(item.drafts);
            item.parts = same || parts.equals(item.previous) ? item.previous : parts;
        }
    }

    private static List<Entry.Part> partsOf(Draft[] drafts) {
        List<Entry.Part> parts = new ArrayList<>(drafts.length);
        for (Draft draft : drafts) {
            Entry.Part previous = draft.previous;
            if (draft.writes()) {
                long fingerprint = draft.fingerprint();
                parts.add(draft.part(
                        fingerprint, draft.block.readsBack && draft.held != null ? draft.held : fingerprint));
            } else if (previous != null
                    && draft.action == Draft.Action.KEEP
                    && draft.held != null
                    && draft.held == draft.fingerprint()) {
                // Both sides may have made the same change.
                parts.add(draft.part(draft.held, draft.held));
            } else if (previous != null) {
                parts.add(previous);
            }
        }
        return parts;
    }
}
