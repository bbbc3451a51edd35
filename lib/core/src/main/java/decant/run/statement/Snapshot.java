package decant.run.statement;

import decant.store.scan.Spill;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Both sides of a statement at one time, sorted by its key in temporary databases. */
public final class Snapshot implements AutoCloseable {
    final Spill source = new Spill();
    final Spill target = new Spill();

    /** The keys in and outside the filter, where a row is updated by a key that may not be unique. */
    final Spill everywhere = new Spill();

    final Spill agreements = new Spill();

    /** By position, for the columns that a sequence fills. */
    final Map<Integer, Long> highest = new HashMap<>();

    /** How many source rows could not be read, so that nothing is known of their keys. */
    long broken;

    /** Whether its rows have been written, so that it no longer shows the target as it is. */
    boolean spent;

    @Override
    public void close() {
        List.of(source, target, everywhere, agreements).forEach(Spill::close);
    }
}
