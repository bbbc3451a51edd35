package decant.run.statement;

import decant.run.ledger.Desk;
import decant.run.ledger.Recovery;
import decant.run.map.Item;
import decant.run.work.Crew;
import decant.run.write.Tally;

/** What a paired statement adds to its load: it reads both sides first, and deletes before it writes. */
public final class StatementLoad {
    private static final int ROWS_A_STEP = 1000;
    private static final int ROWS_A_NOTICE = 1_000_000;

    private final Desk desk;
    private final Pairing pairing;
    private final Crew crew;
    private final Recovery recovery;
    private final Tally tally;
    private boolean blocked;
    private long read;

    public StatementLoad(Desk desk, Pairing pairing, Crew crew, Recovery recovery, Tally tally) {
        this.desk = desk;
        this.pairing = pairing;
        this.crew = crew;
        this.recovery = recovery;
        this.tally = tally;
    }

    /** Says whether it got through without being stopped. */
    public boolean open() {
        return unlessStopped(() -> {
            if (pairing.sync != null) {
                pairing.sync.open();
            }
            read = 0;
            pairing.take(this::pace);
        });
    }

    /** Deleting first frees the unique values that new rows may need. Says whether it was not stopped. */
    public boolean removeSurplus() {
        return unlessStopped(() -> {
            Snapshot snapshot = pairing.current();
            Surplus found = new Surplus(pairing, snapshot);
            if (!crew.options.isForced()) {
                found.refuseEmptying();
            }
            snapshot.spent = true;
            found.remove(desk, crew, tally, false);
            snapshot.spent = false;
            blocked = found.isBlocked();
        });
    }

    /** Tries again the rows that were referred to, by rows that a later statement may have deleted. */
    public boolean removeBlocked(boolean last) {
        long before = tally.counts().deleted();
        if (blocked) {
            unlessStopped(() -> new Surplus(pairing, pairing.kept()).remove(desk, crew, tally, last));
        }
        return tally.counts().deleted() > before;
    }

    /** Gives up its temporary files, unless some rows may be looked at again. */
    public void close() {
        if (!blocked && tally.of(Item.Outcome.REJECTED) == 0) {
            release();
        }
    }

    public void release() {
        pairing.release();
    }

    private boolean unlessStopped(Runnable work) {
        try {
            recovery.run(() -> pairing.plan.migration.origin().within(() -> {
                work.run();
                return true;
            }));
            return true;
        } catch (Pairing.Stopped e) {
            return false;
        }
    }

    private void pace() {
        if (++read % ROWS_A_STEP == 0) {
            crew.pace(ROWS_A_STEP);
            if (crew.stopping()) {
                throw new Pairing.Stopped();
            }
        }
        if (read % ROWS_A_NOTICE == 0) {
            crew.options.listener().noticed("%s: %,d rows read for comparing".formatted(pairing.plan.name, read));
        }
    }
}
