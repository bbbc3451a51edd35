package decant.run.map;

import decant.run.plan.Field;
import decant.value.Texts;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A {@code lookup} of one row. The piece holds the values to match, and those of the row to make if none does. */
public record Sought(Field field, Field.Lookup lookup, Piece piece) {
    @Override
    public String toString() {
        return "id of the " + lookup.block().table.name() + " row with "
                + Stream.of(piece.values)
                        .limit(lookup.matched())
                        .map(Texts::show)
                        .collect(Collectors.joining(", "));
    }
}
