package decant.run.map;

import decant.run.ledger.Entry;
import decant.run.plan.Plan;
import decant.store.Ledger;
import decant.value.Key;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One legacy row on its way through a transaction. */
public final class Item {
    private static final Draft[] NO_DRAFTS = {};

    public enum Outcome {
        INSERTED,
        UPDATED,
        UNCHANGED,
        SKIPPED,
        REJECTED,
        GONE
    }

    public final Plan plan;
    public final Mapped mapped;

    /** Whether it is here only because another row needs it. */
    public final boolean pulled;

    public @Nullable Entry stored;

    public Ledger.@Nullable Note storedNote;

    /** Its target rows before this batch; a duplicate's, if it takes those over. */
    public List<Entry.Part> previous = List.of();

    /** Its target rows after this batch. */
    public List<Entry.Part> parts = List.of();

    /** The previous parts that it no longer gives. */
    public List<Entry.Part> dropped = List.of();

    /** One for each piece, but for those that are skipped; none unless it is to be written. */
    public Draft[] drafts = NO_DRAFTS;

    public Outcome outcome = Outcome.UNCHANGED;
    public Ledger.@Nullable Note note;
    public List<String> counted = List.of();

    /** Whether its outcome is final. */
    public boolean settled;

    public Item(Plan plan, Mapped mapped, boolean pulled) {
        this.plan = plan;
        this.mapped = mapped;
        this.pulled = pulled;
    }

    public Key key() {
        return mapped.key();
    }

    /** Goes back to what the script alone says. */
    public void reset() {
        drafts = NO_DRAFTS;
        dropped = List.of();
        parts = stored == null ? (plan.direct ? previous : List.of()) : stored.parts();
        counted = mapped.counted();
        Ledger.Note problem = mapped.problem();
        note = problem == null ? null : mapped.placed(problem);
        outcome = switch (mapped.kind()) {
            case ROWS -> Outcome.UNCHANGED;
            case SKIPPED -> Outcome.SKIPPED;
            case REJECTED -> Outcome.REJECTED;
            case GONE -> Outcome.GONE;
        };
    }

    public void reject(Ledger.Note why) {
        reset();
        outcome = Outcome.REJECTED;
        note = mapped.placed(why);
        counted = List.of();
    }

    public void count(String what) {
        counted = Stream.concat(counted.stream(), Stream.of(what)).toList();
    }

    /** The draft whose id {@code idOf} means; null if there is none. */
    public @Nullable Draft root() {
        for (Draft draft : drafts) {
            if (draft.block == plan.root()) {
                return draft;
            }
        }
        return null;
    }

    /** Gives each row of another migration, or of its own, that it needs the id of. */
    public void forEachWanted(Consumer<Wanted> each) {
        for (Piece piece : mapped.pieces()) {
            forEachWanted(piece, each);
        }
    }

    private static void forEachWanted(Piece piece, Consumer<Wanted> each) {
        for (int position : piece.block.links) {
            if (piece.values[position] instanceof Wanted wanted) {
                each.accept(wanted);
            } else if (piece.values[position] instanceof Sought sought) {
                forEachWanted(sought.piece(), each);
            }
        }
    }
}
