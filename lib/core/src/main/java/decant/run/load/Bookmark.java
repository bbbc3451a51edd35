package decant.run.load;

import decant.run.write.Tally;
import decant.store.Transaction;
import decant.value.Key;
import java.util.function.Consumer;

/** Keeps a scan's position, in the transaction of each batch. */
public interface Bookmark {
    Bookmark NONE = (transaction, last, count, changed) -> {};

    /** Called before the batch writes anything. */
    default void hold(Transaction transaction) {}

    /** Called after the batch, with a way to count its rows, and whether it has written anything. */
    void move(Transaction transaction, Key last, Consumer<Tally> count, boolean changed);
}
