package decant.run.follow;

import decant.run.RunOptions;
import decant.run.command.Refresher;
import decant.run.ledger.Desk;
import decant.run.map.Item;
import decant.run.plan.Plan;
import decant.run.work.Retry;
import decant.run.write.Bookkeeper;
import decant.run.write.Echo;
import decant.run.write.Refresh;
import decant.run.write.Sequences;
import decant.run.write.Tally;
import decant.store.Ledger;
import decant.value.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Refreshes the keys that have changed: parents before children, and then the deletes the other way round. */
final class Applier {
    private static final int RETRIED_AT_ONCE = 250;

    private final Refresher refresher;
    private final List<Plan> plans;
    private final RunOptions options;
    private final Function<String, Tally> tallies;
    /** Where the round of each migration's rejects has got to. */
    private final Map<Plan, Key> retriedUpTo = new HashMap<>();
    /** Those whose rejects have not all been tried since the last write. */
    private final Set<Plan> owed = new HashSet<>();

    private Map<Plan, Set<Key>> justFailed = Map.of();

    /** @param plans in dependency order */
    Applier(Refresher refresher, List<Plan> plans, RunOptions options, Function<String, Tally> tallies) {
        this.refresher = refresher;
        this.plans = plans;
        this.options = options;
        this.tallies = tallies;
        owed.addAll(plans);
    }

    /** A row is read as it is now, so it may need a parent, or a delete, whose event is only in the next batch. */
    void apply(Map<Plan, Touched> touched) {
        Map<Plan, Set<Key>> keys = new HashMap<>();
        touched.forEach((plan, some) -> {
            some.moveEntries(refresher.desk(plan), plan);
            keys.put(plan, some.keys);
        });
        Map<Plan, Set<Key>> earlier = justFailed;
        justFailed = refresh(keys, true);
        refresh(earlier, false);
    }

    /** Something that rejected or waiting rows may need has been written. */
    void oweRetries() {
        owed.addAll(plans);
    }

    /** Tries a few of the rejected and waiting rows again, so that many of them cannot hold up the changes. */
    void retrySome() {
        retry(RETRIED_AT_ONCE);
    }

    /** Tries them all, for as long as that gets any further. */
    void retryAll() {
        retriedUpTo.clear();
        oweRetries();
        while (!owed.isEmpty() || !retriedUpTo.isEmpty()) {
            retry(20 * RETRIED_AT_ONCE);
        }
    }

    private void retry(int most) {
        Map<Plan, Set<Key>> keys = new HashMap<>();
        for (Plan plan : plans) {
            Key after = retriedUpTo.remove(plan);
            if (after != null || owed.remove(plan)) {
                Desk desk = refresher.desk(plan);
                NavigableMap<Key, Ledger.Note> page = desk.read(look ->
                        look.ledger().notes(desk.books.account(plan.name)).page(after, most));
                if (page.size() == most) {
                    retriedUpTo.put(plan, page.lastKey());
                }
                keys.put(
                        plan,
                        page.entrySet().stream()
                                .filter(note -> plan.echoes() || note.getValue().kind() != Ledger.Note.Kind.LEFT)
                                .map(Map.Entry::getKey)
                                .collect(Collectors.toSet()));
            }
        }
        refresh(keys, false);
    }

    /** Gives the keys that may yet come further. A row that is only tried again is counted only if it is written. */
    private Map<Plan, Set<Key>> refresh(Map<Plan, Set<Key>> keys, boolean news) {
        Map<Plan, Set<Key>> failed = new HashMap<>();
        List<Runnable> deletes = new ArrayList<>();
        for (Plan plan : plans) {
            List<Key> wanted =
                    keys.getOrDefault(plan, Set.of()).stream().sorted().toList();
            if (wanted.isEmpty()) {
                continue;
            }
            Desk desk = refresher.desk(plan);
            Tally tally = tallies.apply(plan.name);
            long inserted = tally.of(Item.Outcome.INSERTED);
            Set<Key> noted = new HashSet<>();
            Set<Key> left = new TreeSet<>();
            Consumer<Item> each = item -> {
                boolean written = item.outcome == Item.Outcome.INSERTED || item.outcome == Item.Outcome.UPDATED;
                if (written) {
                    oweRetries();
                }
                if (item.plan == plan && (news || written)) {
                    tally.add(item);
                }
                if (item.plan == plan && item.note != null) {
                    (Bookkeeper.LEFT.equals(item.note) ? left : noted).add(item.key());
                }
            };
            if (wanted.size() < Backlog.FEWEST_KEYS) {
                new Refresh(desk, plan).keys(wanted, false, each);
            } else {
                new Backlog(refresher.desk(plan), plan).refresh(wanted, options, each);
            }
            failed.put(plan, noted);
            if (tally.of(Item.Outcome.INSERTED) > inserted) {
                Sequences.advancePast(plan);
            }
            if (plan.echoes() && !left.isEmpty()) {
                deletes.add(0, () -> remove(desk, plan, left, tally));
            }
        }
        deletes.forEach(Runnable::run);
        return failed;
    }

    private void remove(Desk desk, Plan plan, Set<Key> left, Tally tally) {
        // A row that cannot go yet is tried again, and must not be counted each time.
        Tally own = new Tally(plan.name);
        if (Retry.briefly(() -> new Echo(desk, plan, own).remove(left, true))) {
            oweRetries();
        }
        tally.delete(own.counts().deleted());
    }
}
