package decant.run.load;

import static java.util.Objects.requireNonNull;

import decant.run.ledger.Desk;
import decant.run.map.Item;
import decant.run.plan.Plan;
import decant.run.write.KeyCaching;
import decant.run.write.Paired;
import decant.run.write.Tally;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Counts the rows of one migration's scans as they commit, and tells those who need to know of them. Thread-safe. */
public final class Score {
    private final Desk desk;
    private final Plan plan;
    private final Function<String, @Nullable Tally> tallies;
    private final AtomicLong seen = new AtomicLong();
    private final AtomicLong advanced = new AtomicLong();
    private final AtomicLong kept = new AtomicLong();
    private volatile Consumer<Item> observer = item -> {};

    Score(Desk desk, Plan plan, Function<String, @Nullable Tally> tallies) {
        this.desk = desk;
        this.plan = plan;
        this.tallies = tallies;
    }

    void count(Pour.Poured poured) {
        requireNonNull(tallies.apply(plan.name)).add(poured.counts());
        seen.addAndGet(poured.counts().inserted());
        KeyCaching.remember(desk, plan.name, poured.entries());
    }

    /** @param again whether this run has counted them before */
    void count(List<Item> items, boolean again) {
        Tally own = requireNonNull(tallies.apply(plan.name));
        long present = 0;
        synchronized (own) {
            for (Item item : items) {
                Tally tally = item.plan == plan ? own : tallies.apply(item.plan.name);
                boolean countedWhenPulled = item.stored != null
                        && item.stored.pulledIn() == desk.epoch()
                        && item.outcome != Item.Outcome.REJECTED;
                present += item.pulled || item.outcome == Item.Outcome.GONE ? 0 : 1;
                if (item.outcome == Item.Outcome.GONE && !item.parts.isEmpty()) {
                    kept.incrementAndGet();
                }
                if (tally == null) {
                    own.note("written with it: rows of '" + item.plan.name + "'", 1);
                } else if (again) {
                    advanced.addAndGet(tally.amend(item) ? 1 : 0);
                } else if (!countedWhenPulled) {
                    tally.add(item);
                }
            }
        }
        items.forEach(observer);
        seen.addAndGet(present);
        if (plan.feed.source instanceof Paired paired) {
            paired.committed(items);
        }
        KeyCaching.remember(desk, plan, items);
    }

    /** How many rows that are in the source have been through, since this was last asked. */
    public long takeSeen() {
        return seen.getAndSet(0);
    }

    /** How many rows have been met that are gone from the source and still in the ledger. */
    public long kept() {
        return kept.get();
    }

    /** How many rows a second look has brought further, since this was last asked. */
    public long takeAdvanced() {
        return advanced.getAndSet(0);
    }

    /** The observer hears of each row that has committed, one at a time. */
    public void tell(Consumer<Item> observer) {
        this.observer = observer;
    }
}
