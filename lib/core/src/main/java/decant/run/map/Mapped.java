package decant.run.map;

import decant.store.Ledger;
import decant.store.Sequential;
import decant.value.Key;
import decant.value.Weight;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a script makes of one legacy row, before the target has been consulted.
 *
 * @param problem why it is rejected
 * @param counted the repairs, skips and the like to count for it
 * @param winner the row that it is a duplicate of
 * @param rivals the duplicates that it wins over
 */
public record Mapped(
        Key key,
        Kind kind,
        List<Piece> pieces,
        Ledger.@Nullable Note problem,
        List<String> counted,
        @Nullable Key winner,
        List<Key> rivals,
        Sequential.@Nullable Place place) {

    Mapped(
            Key key,
            Kind kind,
            List<Piece> pieces,
            Ledger.@Nullable Note problem,
            List<String> counted,
            @Nullable Key winner,
            List<Key> rivals) {
        this(key, kind, pieces, problem, counted, winner, rivals, null);
    }

    public enum Kind {
        ROWS,
        SKIPPED,
        REJECTED,
        GONE
    }

    public static Mapped gone(Key key) {
        return new Mapped(key, Kind.GONE, List.of(), null, List.of(), null, List.of());
    }

    public static Mapped skipped(Key key, String reason, @Nullable Key winner) {
        return new Mapped(key, Kind.SKIPPED, List.of(), null, List.of("skipped: " + reason), winner, List.of());
    }

    static Mapped rejected(Key key, Ledger.Note problem) {
        return new Mapped(key, Kind.REJECTED, List.of(), problem, List.of(), null, List.of());
    }

    Mapped winningOver(List<Key> losers) {
        return new Mapped(key, kind, pieces, problem, counted, winner, losers);
    }

    Mapped at(Sequential.Place where) {
        return new Mapped(key, kind, pieces, problem, counted, winner, rivals, where);
    }

    /** The note, with the row's place in its file. */
    Ledger.Note placed(Ledger.Note note) {
        return place == null
                ? note
                : new Ledger.Note(
                        note.kind(),
                        note.run(),
                        note.column(),
                        note.value(),
                        note.reason(),
                        place + ": " + note.detail());
    }

    long weight() {
        long weight = 200;
        for (Piece piece : pieces) {
            weight += 150 + Weight.of(piece.values);
        }
        return weight;
    }
}
