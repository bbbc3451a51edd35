package decant.run.write;

import decant.mapping.Value;
import decant.run.ledger.Entry;
import decant.run.map.Culprit;
import decant.run.map.Draft;
import decant.run.map.Item;
import decant.run.map.Piece;
import decant.run.map.Rejection;
import decant.run.map.Sought;
import decant.run.map.Wanted;
import decant.run.plan.Field;
import decant.store.Ledger;
import decant.value.Texts;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns an item's pieces into drafts: puts in the ids that are known, and does what the script says where one is missing. */
final class Binder {
    private final Lookups lookups;

    Binder(Lookups lookups) {
        this.lookups = lookups;
    }

    void bind(Item item) {
        item.reset();
        List<Piece> pieces = item.mapped.pieces();
        if (pieces.isEmpty()) {
            return;
        }
        Draft[] drafts = new Draft[pieces.size()];
        Arrays.setAll(drafts, i -> new Draft(item, pieces.get(i)));
        try {
            for (Draft draft : drafts) {
                for (int position : draft.block.links) {
                    draft.row[position] = link(draft, position, drafts);
                }
            }
            item.drafts = item.note == null ? drafts : withoutSkipped(drafts);
        } catch (Culprit culprit) {
            item.reject(culprit.note);
            return;
        }
        if (item.drafts.length == 0) {
            item.outcome = Item.Outcome.SKIPPED;
        }
    }

    /** Links drafts to those of other items, once all are bound. Says whether every such item still gives a row. */
    static boolean connect(List<Item> items) {
        boolean whole = true;
        for (Item item : items) {
            for (Draft draft : item.drafts) {
                for (int position : draft.block.links) {
                    if (draft.row[position] instanceof Item other) {
                        Draft root = other.root();
                        other.settled |= root == null;
                        whole &= root != null;
                        draft.row[position] = root == null ? null : parent(draft, root);
                    }
                }
            }
        }
        return whole;
    }

    private @Nullable Object link(Draft draft, int position, Draft[] drafts) {
        Object value = draft.row[position];
        if (value instanceof Piece piece) {
            return parent(draft, drafts[piece.index]);
        }
        if (value instanceof Wanted wanted) {
            Item other = wanted.item;
            Object id = wanted.id != null || other == null || !other.settled ? wanted.id : Entry.idAmong(other.parts);
            if (id != null) {
                return draft.fitted(position, id);
            }
            return other != null && !other.settled ? other : missing(draft, wanted);
        }
        return value instanceof Sought sought ? lookup(draft, position, sought) : null;
    }

    private @Nullable Object lookup(Draft draft, int position, Sought sought) {
        Wanted parent = Lookups.missingParent(sought);
        if (parent != null) {
            return missing(draft, parent);
        }
        Object id = lookups.idOf(sought);
        if (id != null && id != Lookups.AMBIGUOUS) {
            return draft.fitted(position, id);
        }
        if (id == null && sought.lookup().creates()) {
            return sought;
        }
        String reason = (id == null ? "matches no row of " : "matches several rows of ")
                + sought.lookup().block().table.name();
        String values = Stream.of(sought.piece().values)
                .limit(sought.lookup().matched())
                .map(Texts::show)
                .collect(Collectors.joining(", "));
        String next =
                id == null ? ". Add that row, or .orCreate() to the lookup." : ". Match by columns that are unique.";
        Ledger.Note note = Rejection.note(sought.field().label(), values, reason, "'" + values + "' " + reason + next);
        return missing(draft, sought.field(), id == null ? sought.lookup().onMissing() : Value.OnMissing.REJECT, note);
    }

    private static @Nullable Object missing(Draft draft, Wanted wanted) {
        String reason = wanted.migration.isEmpty()
                ? "refers to an unknown type"
                : "has no migrated row in '" + wanted.migration + "'";
        String columns = wanted.reference().key().stream()
                .map(part -> part instanceof Value.Column column ? column.name() : "the key")
                .collect(Collectors.joining(", "));
        String why = wanted.item != null ? Ids.why(wanted.item.note, true) : wanted.whyMissing;
        Ledger.Note note = Rejection.note(
                wanted.field.label(),
                wanted.key.toString(),
                reason,
                columns + " " + wanted.key + " " + reason + ". "
                        + (why.isEmpty() ? "This row will be retried by the next run." : why));
        if (wanted.postponed) {
            draft.item.note = note.as(Ledger.Note.Kind.WAITING, 0);
            return null;
        }
        return missing(draft, wanted.field, wanted.reference().onMissing(), note);
    }

    private static @Nullable Object missing(Draft draft, Field field, Value.OnMissing onMissing, Ledger.Note note) {
        boolean skip = onMissing == Value.OnMissing.SKIP;
        if (onMissing == Value.OnMissing.REJECT || (!skip && !field.column().nullable())) {
            throw new Culprit(draft.item, note);
        }
        draft.absent |= skip;
        draft.item.note = note.as(Ledger.Note.Kind.WAITING, 0);
        draft.item.count((skip ? "skipped: " : "left NULL: ") + field.label() + " " + note.reason());
        return null;
    }

    /** A skipped row takes its children and parts with it; a row that would hold its id holds NULL. */
    private static Draft[] withoutSkipped(Draft[] drafts) {
        Predicate<Draft> skipped = draft -> Stream.iterate(draft.piece, Objects::nonNull, piece -> piece.parent)
                .anyMatch(piece -> drafts[piece.index].absent);
        Draft[] rest = Stream.of(drafts).filter(skipped.negate()).toArray(Draft[]::new);
        for (Draft draft : rest) {
            for (int position : draft.block.links) {
                if (draft.row[position] instanceof Draft part && part.absent) {
                    draft.row[position] = null;
                    draft.parents = draft.parents.stream()
                            .filter(parent -> parent != part)
                            .toList();
                }
            }
        }
        return rest;
    }

    private static Draft parent(Draft draft, Draft parent) {
        draft.parents = draft.parents.isEmpty()
                ? List.of(parent)
                : Stream.concat(draft.parents.stream(), Stream.of(parent)).toList();
        return parent;
    }
}
