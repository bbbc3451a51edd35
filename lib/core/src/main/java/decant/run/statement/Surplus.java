package decant.run.statement;

import decant.run.ledger.Desk;
import decant.run.ledger.Entry;
import decant.run.ledger.TargetRows;
import decant.run.map.Agreement;
import decant.run.work.Crew;
import decant.run.write.Remover;
import decant.run.write.Tally;
import decant.store.Ledger;
import decant.store.Transaction;
import decant.store.scan.Spill;
import decant.value.DecantException;
import decant.value.Key;
import decant.value.Weight;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows in a statement's scope that its source lacks, which {@code echo} and {@code sync} delete. */
public final class Surplus {
    private static final int ROWS = 5000;
    private static final long BYTES = 8 << 20;

    private final Pairing pairing;
    private final Snapshot snapshot;
    private long blocked;

    /** One of them. Twins in a table without a key are equal, and still go one by one. */
    public static final class Stray {
        /** The statement's key if it has one, to name it by. */
        public final Key name;

        final @Nullable Object[] held;
        final Entry.Part part;
        final @Nullable Agreement agreed;

        Stray(Pairing pairing, Key key, @Nullable Object[] held, @Nullable Agreement agreed) {
            long fingerprint = pairing.layout.fingerprint(held);
            Key where = pairing.layout.key(held);
            this.name = pairing.key.length > 0
                    ? key
                    : Key.of(pairing.block.table.name() + " " + key.values().get(1));
            this.held = held;
            this.part = Entry.Part.root(pairing.whereabouts, where, fingerprint);
            this.agreed = agreed;
        }
    }

    public Surplus(Pairing pairing, Snapshot snapshot) {
        this.pairing = pairing;
        this.snapshot = snapshot;
    }

    /** Whether some had to stay, as other rows refer to them. */
    boolean isBlocked() {
        return blocked > 0;
    }

    /** @throws DecantException if the source is empty and rows would go, as after a wrong URL or filter */
    void refuseEmptying() {
        if (snapshot.source.size() == 0) {
            find(stray -> {
                throw new DecantException(
                        "the source has no rows, so those of %s would be deleted. Check its URL and filter; if they are right, run with --force."
                                .formatted(pairing.block.table.name()));
            });
        }
    }

    public void find(Consumer<Stray> each) {
        Sync sync = pairing.sync;
        try (Spill.Walk source = snapshot.source.walk();
                Spill.Walk target = snapshot.target.walk();
                Spill.Walk agreements = snapshot.agreements.walk()) {
            for (Key key = target.key(); key != null; key = target.key()) {
                long wanted = source.pass(key);
                Agreement agreed = PairedRows.agreement(agreements, key);
                for (long copy = 0; key.equals(target.key()); copy++) {
                    if (wanted > (pairing.key.length > 0 ? 0 : copy)) {
                        target.skip();
                        continue;
                    }
                    Object[] held = target.take();
                    if (sync == null || sync.deletes(agreed, pairing.fingerprint(held))) {
                        each.accept(new Stray(pairing, key, held, agreed));
                    }
                }
            }
        }
    }

    /**
     * Deletes those that it can, and says whether there were any.
     *
     * @param last whether a row that others still refer to is rejected, or may yet follow them
     */
    boolean remove(Desk desk, Crew crew, Tally tally, boolean last) {
        if (snapshot.broken > 0) {
            tally.note("nothing deleted, for rows that could not be read", snapshot.broken);
            return false;
        }
        desk.books.know(pairing.whereabouts);
        long before = tally.counts().deleted();
        blocked = 0;
        List<Stray> batch = new ArrayList<>();
        long[] bytes = {0};
        find(stray -> {
            batch.add(stray);
            bytes[0] += Weight.of(stray.held);
            if (batch.size() == ROWS || bytes[0] > BYTES) {
                remove(desk, tally, batch, last);
                batch.clear();
                bytes[0] = 0;
                if (crew.stopping()) {
                    throw new Pairing.Stopped();
                }
            }
        });
        remove(desk, tally, batch, last);
        forgetGone();
        return tally.counts().deleted() > before;
    }

    private void remove(Desk desk, Tally tally, List<Stray> batch, boolean last) {
        if (batch.isEmpty()) {
            return;
        }
        Map<Stray, List<Entry.Part>> doomed = new LinkedHashMap<>();
        Map<Key, Ledger.Note> refused = new HashMap<>();
        desk.write(transaction -> {
            desk.share(transaction, pairing.plan.name);
            // A row that has been edited since it was read is left for the next run to judge.
            Map<Entry.Part, Long> held = new TargetRows(desk.books, transaction)
                    .fingerprints(batch.stream().map(stray -> stray.part).toList(), true);
            batch.stream()
                    .filter(stray -> Objects.equals(held.get(stray.part), stray.part.stored()))
                    .forEach(stray -> doomed.put(stray, List.of(stray.part)));
            delete(desk, transaction, doomed).forEach((stray, table) -> {
                doomed.remove(stray);
                refused.put(stray.name, Remover.stillNeeded(table).as(Ledger.Note.Kind.REFUSED, desk.epoch()));
            });
            if (last) {
                Ledger.Shelf<Ledger.Note> notes = transaction.ledger().notes(desk.books.account(pairing.plan.name));
                notes.remove(refused.keySet());
                notes.add(refused);
            }
        });
        blocked += refused.size();
        if (last) {
            refused.forEach((key, why) -> tally.reject(pairing.plan.feed, key, why));
        }
        tally.delete(doomed.size());
        doomed.keySet().forEach(stray -> pairing.show(stray.held, null));
        if (pairing.sync != null) {
            pairing.sync.record(
                    doomed.keySet().stream()
                            .map(stray -> stray.agreed)
                            .filter(Objects::nonNull)
                            .toList(),
                    List.of());
        }
    }

    private Map<Stray, String> delete(Desk desk, Transaction transaction, Map<Stray, List<Entry.Part>> doomed) {
        return doomed.isEmpty()
                ? Map.of()
                : new Remover<>(desk.books, transaction, doomed)
                        .removeOrStop("Remove the cause, or use mode contribute.");
    }

    /** A row that both sides have deleted is new if it comes back. */
    private void forgetGone() {
        Sync sync = pairing.sync;
        if (sync == null) {
            return;
        }
        List<Agreement> ended = new ArrayList<>();
        try (Spill.Walk source = snapshot.source.walk();
                Spill.Walk target = snapshot.target.walk();
                Spill.Walk agreements = snapshot.agreements.walk()) {
            for (Key key = agreements.key(); key != null; key = agreements.key()) {
                Agreement agreed = PairedRows.agreement(agreements, key);
                if (agreed != null && !source.reach(key) && !target.reach(key)) {
                    ended.add(agreed);
                }
                if (ended.size() == ROWS || agreements.key() == null) {
                    sync.record(ended, List.of());
                    ended.clear();
                }
            }
        }
    }
}
