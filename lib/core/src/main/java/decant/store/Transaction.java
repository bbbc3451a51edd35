package decant.store;

import decant.value.Conversion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Work on a target that commits whole or not at all, on one thread at a time. Values are those that the columns' types
 * convert to. A write that the data is at fault for throws {@link Refused}.
 */
public interface Transaction extends Reader, AutoCloseable {
    Ledger ledger();

    /** Inserts rows that may refer to each other in any way; constraints hold once all are in. */
    void insert(List<Insert> together);

    /**
     * Inserts all of a cursor's rows as they arrive, where {@link Target#relays} says so, and gives their number.
     *
     * @throws decant.value.BadValue if a column cannot hold a value
     */
    default long relay(Cursor rows, Table table, List<Column> columns, Conversion conversion) {
        throw new UnsupportedOperationException();
    }

    /** Whether a generated value is never given out again, even if its row is rolled back. */
    boolean idsOutliveRollback();

    /** Each row holds the values of {@code key} as they are, and then the new values of {@code columns}. */
    void update(Table table, List<Column> key, List<Column> columns, List<@Nullable Object[]> rows);

    /** Deletes one row for each key. The rows may refer to each other, and the caller has seen that no others do. */
    void delete(List<Delete> together);

    /**
     * Indexes the columns until the answer is run, which must be before the commit, so that nobody else ever sees the
     * index. Others may have to wait to write to the table. It does nothing where the store or the user cannot do that.
     */
    default Runnable scaffold(Table table, List<Column> columns) {
        return () -> {};
    }

    /**
     * The rows that refer to one of the parent, with its referred columns after their own. A foreign key compares as the
     * parent's column does, so to it 'A' may refer to 'a', and '1' to 1. Null where both sides are sure to compare alike.
     */
    default @Nullable Table joined(Table table, List<Column> columns, Table parent, List<Column> referred) {
        return null;
    }

    /** Runs a user's SQL: one statement or several. */
    void execute(String sql);

    /** A transaction within this one. Committing it makes the checks that the schema defers. */
    Transaction nested();

    void commit();

    /** Rolls back, unless it has committed. */
    @Override
    void close();
}
