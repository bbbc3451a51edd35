package decant.store;

import decant.mapping.Relation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A store that is migrated into, and that keeps the ledger. */
public interface Target extends Store {
    /**
     * Starts a transaction.
     *
     * @param patient whether to wait long for a lock, or to give up within a second or so with {@link Contention}
     */
    Transaction begin(boolean patient);

    /** Starts a dry run's transaction, which is never committed. */
    default Transaction rehearse() {
        return begin(true);
    }

    /** Starts a transaction that may span many batches, and must leave nothing behind unless it commits. */
    default Transaction beginWhole() {
        return begin(true);
    }

    /** For reading only. It blocks no writer. */
    Transaction look();

    /** The table as it takes these columns, in a store that makes its tables as they are written; else null. */
    default @Nullable Table fit(Relation.Named table, List<String> written) {
        return null;
    }

    /** Whether several transactions can write at once. */
    boolean writesInParallel();

    /** Whether its transactions can {@link Transaction#relay} rows. */
    default boolean relays() {
        return false;
    }

    /** The one run lock, which dies with the process; null if someone else has it. */
    @Nullable
    RunLock tryLock();

    /** The foreign keys that point at the table. Their actions may be left at RESTRICT. */
    default List<ForeignKey> referrers(Table table) {
        return List.of();
    }

    /** Makes the column's future values higher than this one, where inserting it would not. */
    default void advanceSequence(Table table, Column column, long beyond) {}

    /** Starts the column's values afresh, if the table is empty. */
    default void restartSequence(Table table, Column column) {}

    /** Held until it is closed or its connection is lost. */
    interface RunLock extends AutoCloseable {
        boolean held();

        @Override
        void close();
    }
}
