package decant.run.write;

import decant.run.ledger.Entry;
import decant.run.ledger.TargetRows;
import decant.run.map.Draft;
import decant.run.map.Item;
import decant.store.Source;
import java.util.List;

/** A statement's source, whose rows come with the target's rows that they stand for, and so need no ledger. */
public interface Paired extends Source {
    /** The target's row as the pipeline knows one that it has written before. */
    List<Entry.Part> previous(Item item);

    /** Rejects a new row that the statement's filter leaves out, as no later run would find it. */
    void keepInScope(TargetRows target, List<Draft> writes);

    void committed(List<Item> items);
}
