package decant.run.map;

import decant.relation.Line;
import decant.store.Ledger;
import decant.store.Sequential;
import decant.value.Key;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement's source row, with the target's row that it stands for.
 *
 * @param held null if it has none
 * @param problem why it must not be written
 * @param skip why it need not be
 * @param agreed what a sync last recorded for its key
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Pair(
        Line line,
        @Nullable Object @Nullable [] held,
        Ledger.@Nullable Note problem,
        @Nullable String skip,
        @Nullable Agreement agreed) {

    public Pair rejected(String reason, String next) {
        return new Pair(line, held, Rejection.note("", null, reason, reason + ". " + next), null, agreed);
    }

    public Pair skipped(String reason) {
        return new Pair(line, held, null, reason, agreed);
    }

    public Pair counting(String note) {
        List<String> notes =
                Stream.concat(line.notes().stream(), Stream.of(note)).toList();
        return new Pair(new Line(line.values(), line.place(), null, false, notes), held, null, null, agreed);
    }

    /** What becomes of the row, given how to map it. */
    Mapped map(Key key, Supplier<Mapped> mapping) {
        Mapped mapped = problem != null
                ? Mapped.rejected(key, problem)
                : skip != null ? Mapped.skipped(key, skip, null) : mapping.get();
        if (mapped.kind() == Mapped.Kind.ROWS) {
            mapped.pieces().get(0).pair = this;
            if (!line.notes().isEmpty()) {
                mapped = new Mapped(key, mapped.kind(), mapped.pieces(), null, line.notes(), null, List.of());
            }
        }
        Sequential.Place place = line.place();
        return place == null ? mapped : mapped.at(place);
    }

    @Override
    public String toString() {
        return held == null ? "no row of the target" : "a row of the target";
    }
}
