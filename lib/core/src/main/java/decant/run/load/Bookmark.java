package decant.run.load;

import decant.run.map.Item;
import decant.store.Transaction;
import decant.value.Key;
import java.util.List;

/** Keeps a scan's position, in the transaction of each batch. */
public interface Bookmark {
    Bookmark NONE = (transaction, last, items, changed) -> {};

    /** Called before the batch writes anything. */
    default void hold(Transaction transaction) {}

    /** Called after the batch, with whether it has written to the target or the ledger. */
    void move(Transaction transaction, Key last, List<Item> items, boolean changed);
}
