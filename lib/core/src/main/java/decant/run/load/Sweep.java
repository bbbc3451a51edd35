package decant.run.load;

import decant.run.ledger.Desk;
import decant.run.plan.Plan;
import decant.run.read.Feed;
import decant.run.read.Legacy;
import decant.run.read.LegacyReader;
import decant.run.work.Crew;
import decant.store.Select;
import decant.value.Chunks;
import decant.value.Key;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds the legacy rows that the ledger knows and that the source, within its filter, no longer has. */
public final class Sweep {
    private static final int PAGE = 20_000;

    private final Desk desk;
    private final Plan plan;
    private final Crew crew;

    public Sweep(Desk desk, Plan plan, Crew crew) {
        this.desk = desk;
        this.plan = plan;
        this.crew = crew;
    }

    /** The number of legacy rows that the ledger knows. */
    public long known() {
        return desk.books.has(plan.name)
                ? desk.read(look ->
                        look.ledger().entries(desk.books.account(plan.name)).count())
                : 0;
    }

    /** Gives their keys, some at a time, on any thread. */
    public void findGone(Consumer<List<Key>> each) {
        Feed feed = plan.feed;
        Consumer<Stream<Key>> report = gone -> Chunks.of(gone.toList(), 1000).forEach(each);
        if (plan.direct) {
            // Only its rejects are in the ledger.
            List<Key> noted = new ArrayList<>();
            desk.notedKeys(plan.name, null, note -> true).forEachRemaining(key -> {
                noted.add(key);
                if (noted.size() == PAGE) {
                    report.accept(missing(noted));
                    noted.clear();
                }
            });
            report.accept(missing(noted));
        } else if (feed.paged) {
            // The source is asked about one page while the next is read from the ledger.
            Queue<CompletableFuture<Void>> asking = new ArrayDeque<>();
            try {
                desk.pageEntries(plan.name, PAGE, page -> {
                    if (!asking.isEmpty()) {
                        Crew.join(asking.remove());
                    }
                    asking.add(
                            crew.start(() -> report.accept(crew.stopping() ? Stream.empty() : missing(page.keySet()))));
                });
            } finally {
                asking.forEach(Crew::join);
            }
        } else {
            Consumer<Consumer<Key>> present = keys -> {
                LegacyReader reader = LegacyReader.ofStream(feed);
                feed.stream(feed.select, 0)
                        .drain(row -> keys.accept(reader.name(row).key()));
            };
            HashPasses.run(
                    known(),
                    present,
                    gone -> desk.pageEntries(
                            plan.name,
                            PAGE,
                            page -> report.accept(page.keySet().stream().filter(gone))));
        }
    }

    private Stream<Key> missing(Collection<Key> keys) {
        if (!plan.feed.paged) {
            return LegacyReader.read(plan.feed, keys).stream()
                    .filter(row -> row.values() == null)
                    .map(Legacy::key);
        }
        crew.pace(keys.size() / 10);
        Select select = plan.feed.select.only(plan.feed.select.key());
        Set<Key> asked = new HashSet<>(keys);
        Set<Key> found = new HashSet<>(keys.size() * 2);
        plan.feed.source.matching(select, select.key(), asked, false, (key, row) -> found.add(Key.of(row)));
        return keys.stream().filter(key -> !found.contains(key));
    }
}
