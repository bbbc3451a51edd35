package decant.run.map;

import decant.store.Ledger;

/** Undoes an attempt because of one row that is known. */
public final class Culprit extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public final transient Item item;
    public final transient Ledger.Note note;

    public Culprit(Item item, Ledger.Note note) {
        super(note.reason(), null, false, false);
        this.item = item;
        this.note = note;
    }
}
