package decant.run.write;

import static java.util.Objects.requireNonNull;

import decant.mapping.Migration;
import decant.run.ledger.Books;
import decant.run.ledger.Entry;
import decant.run.ledger.TargetRows;
import decant.run.map.Draft;
import decant.run.map.Item;
import decant.run.map.Rejection;
import decant.run.plan.Shape;
import decant.store.Ledger;
import decant.store.Transaction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Decides what to do about each draft, from what the ledger says was written and what the target holds now. */
final class Reconciler {
    private final Books books;
    private final Transaction transaction;
    private final boolean overwrite;

    /** @param overwrite whether to undo the target's own edits, even where the legacy row has not changed */
    Reconciler(Books books, Transaction transaction, boolean overwrite) {
        this.books = books;
        this.transaction = transaction;
        this.overwrite = overwrite;
    }

    /** Pairs the drafts with the rows that were written for them, and finds the rows that have no draft any more. */
    void pair(Item item) {
        List<Entry.Part> previous = item.previous;
        if (previous.isEmpty() || item.drafts.length == 0) {
            return;
        }
        if (previous.size() == item.drafts.length && isAligned(item)) {
            for (int i = 0; i < item.drafts.length; i++) {
                item.drafts[i].becomes(previous.get(i), true);
            }
            return;
        }
        Map<List<Object>, Entry.Part> byPlace = new LinkedHashMap<>();
        previous.forEach(part -> byPlace.put(List.of(shape(part).slot(), part.path()), part));
        for (Draft draft : item.drafts) {
            List<Object> place = List.of(draft.block.shape.slot(), draft.piece.path);
            Entry.Part part = byPlace.get(place);
            // A row that is found by other columns than before cannot be updated, only replaced.
            if (part != null && (!draft.block.keyed || shape(part).key().equals(draft.block.shape.key()))) {
                draft.becomes(requireNonNull(byPlace.remove(place)), true);
            }
        }
        item.dropped = List.copyOf(byPlace.values());
    }

    void decide(List<Item> items) {
        List<Item> suspects = new ArrayList<>();
        for (Item item : items) {
            boolean existing = !item.dropped.isEmpty();
            boolean changed = existing || overwrite;
            for (Draft draft : item.drafts) {
                if (draft.previous != null) {
                    existing = true;
                    draft.action = expected(draft, draft.previous);
                }
                changed |= draft.writes();
            }
            if (existing && changed) {
                suspects.add(item);
            }
        }
        List<Entry.Part> parts = suspects.stream()
                .flatMap(item -> Stream.concat(
                        item.dropped.stream(),
                        Stream.of(item.drafts).map(draft -> draft.previous).filter(Objects::nonNull)))
                .toList();
        Map<Entry.Part, Long> held = new TargetRows(books, transaction).fingerprints(parts, true);
        suspects.forEach(item -> confront(item, held));
    }

    /** What the ledger alone suggests. */
    private Draft.Action expected(Draft draft, Entry.Part previous) {
        boolean complete = draft.followLinks();
        if (previous.adopted() && draft.item.plan.prefer() != Migration.Prefer.LEGACY) {
            return Draft.Action.LEAVE;
        }
        boolean same =
                complete && previous.shape() == draft.block.shape.id() && previous.fingerprint() == draft.fingerprint();
        return same ? Draft.Action.KEEP : Draft.Action.UPDATE;
    }

    private void confront(Item item, Map<Entry.Part, Long> held) {
        Migration.Prefer prefer = overwrite ? Migration.Prefer.LEGACY : item.plan.prefer();
        String conflict = null;
        for (Draft draft : item.drafts) {
            Entry.Part previous = draft.previous;
            draft.held = previous == null ? null : held.get(previous);
            draft.absent = previous != null && draft.held == null;
        }
        Set<Draft> needed = neededBy(item.drafts);
        for (Draft draft : item.drafts) {
            Entry.Part previous = draft.previous;
            boolean wanted = draft.action == Draft.Action.UPDATE || (overwrite && draft.action == Draft.Action.KEEP);
            if (previous == null) {
                continue;
            }
            Long now = draft.held;
            if (now == null && (wanted || needed.contains(draft))) {
                conflict = "was deleted from " + draft.block.table.name();
                draft.absent = prefer != Migration.Prefer.LEGACY;
                draft.action = draft.absent ? Draft.Action.LEAVE : Draft.Action.INSERT;
            } else if (now != null && wanted) {
                boolean untouched = now == previous.stored();
                if (previous.shape() == draft.block.shape.id() && draft.followLinks() && now == draft.fingerprint()) {
                    draft.action = Draft.Action.KEEP;
                } else if (!untouched) {
                    conflict = "was edited in " + draft.block.table.name();
                    draft.action = prefer == Migration.Prefer.LEGACY ? Draft.Action.UPDATE : Draft.Action.LEAVE;
                }
            }
        }
        List<Entry.Part> doomed = new ArrayList<>();
        for (Entry.Part part : item.dropped) {
            Long now = held.get(part);
            boolean edited = now != null && now != part.stored() && !part.adopted();
            conflict = edited ? "was edited in " + shape(part).table() : conflict;
            if (now != null && !part.adopted() && (!edited || prefer == Migration.Prefer.LEGACY)) {
                doomed.add(part);
            }
        }
        item.dropped = doomed;
        if (conflict != null) {
            settle(item, prefer, conflict);
        }
    }

    private void settle(Item item, Migration.Prefer prefer, String conflict) {
        if (prefer == Migration.Prefer.NEITHER) {
            item.reject(conflict(conflict));
        } else if (prefer == Migration.Prefer.TARGET) {
            item.outcome = Item.Outcome.SKIPPED;
            item.count("conflict: the target's change kept");
            for (Draft draft : item.drafts) {
                if (draft.writes() && draft.parents.stream().anyMatch(parent -> parent.absent)) {
                    draft.action = Draft.Action.LEAVE;
                    draft.absent = draft.held == null;
                }
            }
        } else if (!overwrite && !item.plan.direct) {
            item.count("conflict: the target's change overwritten");
        }
    }

    static Ledger.Note conflict(String what) {
        return Rejection.note(
                "",
                null,
                "changed on both sides",
                "changed in the source, and " + what
                        + " since it was migrated. Say who wins with prefer 'legacy' or prefer 'target'.");
    }

    /** The drafts whose ids a write needs, and those that they need in turn if they are to come back. */
    private static Set<Draft> neededBy(Draft[] drafts) {
        Set<Draft> needed = new HashSet<>();
        for (int i = drafts.length - 1; i >= 0; i--) {
            if (drafts[i].writes() || (drafts[i].absent && needed.contains(drafts[i]))) {
                needed.addAll(drafts[i].parents);
            }
        }
        return needed;
    }

    private static boolean isAligned(Item item) {
        for (int i = 0; i < item.drafts.length; i++) {
            Entry.Part part = item.previous.get(i);
            if (part.shape() != item.drafts[i].block.shape.id() || !part.path().equals(item.drafts[i].piece.path)) {
                return false;
            }
        }
        return true;
    }

    private Shape shape(Entry.Part part) {
        return books.shape(part.shape(), transaction);
    }
}
