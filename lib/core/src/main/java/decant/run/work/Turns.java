package decant.run.work;

import decant.value.DecantException;
import java.util.function.BooleanSupplier;

/**
 * Lets batches write at the same time but commit in key order. That is what makes one key a position, and lets the lower
 * key win a clash: a batch that would keep an earlier one waiting rolls back, and for a while all write in turn.
 */
public final class Turns {
    private static final int CAREFUL_BATCHES = 16;

    private long issued;
    private long begun;
    private long done;
    private long carefulUntil;
    private boolean aborted;

    /** An earlier batch has failed, so this one must not commit. */
    public static final class Aborted extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Aborted() {
            super(null, null, false, false);
        }
    }

    public synchronized long issue() {
        return issued++;
    }

    /** Waits until the earlier batches have begun, so that locks are asked for in order. Says whether to write early. */
    public synchronized boolean awaitStart(long ticket) {
        await(() -> begun >= ticket || ticket < carefulUntil);
        return ticket >= carefulUntil;
    }

    public synchronized void begun(long ticket) {
        begun = Math.max(begun, ticket + 1);
        notifyAll();
    }

    /** Waits with a transaction open. Says whether its turn has come; if not, it must roll back. */
    public synchronized boolean awaitCommit(long ticket) {
        await(() -> done == ticket || ticket < carefulUntil);
        return done == ticket;
    }

    public synchronized void awaitTurn(long ticket) {
        await(() -> done == ticket);
    }

    public synchronized void beCareful() {
        carefulUntil = issued + CAREFUL_BATCHES;
        notifyAll();
    }

    public synchronized void done(long ticket) {
        awaitTurn(ticket);
        done = ticket + 1;
        begun(ticket);
    }

    public synchronized void abort() {
        aborted = true;
        notifyAll();
    }

    private void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            if (aborted) {
                throw new Aborted();
            }
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new DecantException("the run was interrupted. Run again to carry on.", e);
            }
        }
    }
}
