package decant.run;

import decant.value.DecantException;

/** Another run holds the target's lock. */
public final class LockHeld extends DecantException {
    private static final long serialVersionUID = 1L;

    public LockHeld(String database) {
        super("another run is writing to '" + database + "'. Wait for it to end, then run again.");
    }
}
