package decant.run;

import decant.store.KeyRange;
import decant.value.Key;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A task for a {@link Fleet}: some key ranges of one migration, in rising order.
 *
 * @param epoch the run that it belongs to
 * @param refreshes the migration's count of them when the run looked
 * @param unseen whether the migration had written nothing by then
 */
public record Lane(
        String migration,
        int number,
        List<Range> ranges,
        long epoch,
        long refreshes,
        boolean unseen,
        int batchSize,
        long maxRate)
        implements Serializable {

    /** The most that a task has to each database. */
    public static final int CONNECTIONS = 2;

    /** A {@link KeyRange} that can travel. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Range(byte @Nullable [] after, byte @Nullable [] upTo) implements Serializable {
        public static Range of(KeyRange keys) {
            Key after = keys.after();
            Key upTo = keys.upTo();
            return new Range(after == null ? null : after.bytes(), upTo == null ? null : upTo.bytes());
        }

        public KeyRange keys() {
            return new KeyRange(after == null ? null : Key.fromBytes(after), upTo == null ? null : Key.fromBytes(upTo));
        }
    }

    /** The ledger's account that holds its progress. Migrations are spread one at a time, so they share these. */
    public String account() {
        return "lane:" + number;
    }
}
