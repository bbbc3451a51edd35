package decant.run.follow;

import decant.run.RunOptions;
import decant.run.ledger.Desk;
import decant.run.load.Loader;
import decant.run.load.Pump;
import decant.run.map.Item;
import decant.run.plan.Plan;
import decant.run.read.KeyScan;
import decant.run.work.Crew;
import decant.run.write.KeyCaching;
import decant.run.write.Tally;
import decant.value.Key;
import java.util.List;
import java.util.function.Consumer;

/** Refreshes many keys as a run would: on all workers, and fenced by an epoch. The caller has the run lock. */
final class Backlog {
    /** Fewer are quicker in one transaction. */
    static final int FEWEST_KEYS = 2000;

    private final Desk desk;
    private final Plan plan;

    /** @param desk one of its own */
    Backlog(Desk desk, Plan plan) {
        this.desk = desk;
        this.plan = plan;
    }

    /** @param each is told of one row at a time, once it has committed */
    void refresh(List<Key> keys, RunOptions options, Consumer<Item> each) {
        Loader loader = new Loader(desk, plan, Tally::new, () -> {});
        loader.score.tell(each);
        desk.write(transaction -> desk.startEpoch(transaction.ledger()));
        desk.write(true, loader::open);
        loader.expectRepeats();
        // A position may only pass whole batches of changes, so this does not stop halfway.
        try (Crew crew = new Crew(options.copy().stopWhen(() -> false))) {
            KeyCaching.preload(desk, plan, keys.size(), crew);
            new Pump(crew, plan, desk.books, KeyScan.of(plan.feed, keys.iterator()), loader).run();
        }
        // A verification beside it learns so that its counts are outdated.
        desk.write(transaction -> desk.seize(transaction, plan.name));
    }
}
