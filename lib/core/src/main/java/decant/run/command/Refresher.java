package decant.run.command;

import decant.run.Counts;
import decant.run.RunOptions;
import decant.run.check.Checks;
import decant.run.ledger.Books;
import decant.run.ledger.Desk;
import decant.run.load.Identity;
import decant.run.map.BatchMapper;
import decant.run.map.Item;
import decant.run.plan.Order;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.run.read.Feed;
import decant.run.read.KeyBatches;
import decant.run.read.Keys;
import decant.run.read.Legacy;
import decant.run.read.LegacyReader;
import decant.run.schema.Deferral;
import decant.run.work.Retry;
import decant.run.write.Bookkeeper;
import decant.run.write.Echo;
import decant.run.write.Ids;
import decant.run.write.Refresh;
import decant.run.write.Sequences;
import decant.run.write.Tally;
import decant.store.Column;
import decant.store.Contention;
import decant.store.Target;
import decant.value.Chunks;
import decant.value.Key;
import decant.value.Mistake;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes and looks up single rows outside a run. It needs no run lock, and is safe beside a run and on many threads. */
public final class Refresher {
    private final Plans plans;
    private final Map<String, Desk> desks = new ConcurrentHashMap<>();

    public Refresher(Plans plans) {
        this.plans = plans;
    }

    public Counts refresh(String migration, Collection<?> keys) {
        Plan plan = forWriting(migration);
        Desk desk = desk(plan);
        List<Key> wanted = keys.stream()
                .flatMap(key -> Keys.meant(plan.feed, key).stream())
                .distinct()
                .sorted()
                .toList();
        List<Item> items = new Refresh(desk, plan).keys(wanted, false);
        Tally tally = count(plan, items);
        Set<Key> left = items.stream()
                .filter(item -> Bookkeeper.LEFT.equals(item.note))
                .map(Item::key)
                .collect(Collectors.toSet());
        if (plan.echoes()) {
            Retry.briefly(() -> new Echo(desk, plan, tally).remove(left, true));
        } else {
            tally.note("kept: rows that have left the source or its filter", left.size());
        }
        return tally.counts();
    }

    /** Migrates rows that the caller has in hand, as if the source had given them. */
    public Counts upsert(String migration, List<? extends Map<String, ? extends @Nullable Object>> rows) {
        Plan plan = forWriting(migration);
        Desk desk = desk(plan);
        Map<Key, Legacy> latest = new TreeMap<>();
        rows.stream().map(row -> legacy(plan.feed, row)).forEach(row -> latest.put(row.key(), row));
        List<Item> items = new ArrayList<>();
        for (List<Legacy> some : Chunks.of(List.copyOf(latest.values()), 2000)) {
            items.addAll(new Refresh(desk, plan).rows(() -> BatchMapper.mapAll(plan, desk.books, some), false));
        }
        return count(plan, items).counts();
    }

    /** The keys of the rows that pass the filter, in the form that {@link #refresh} takes. */
    public Stream<List<Object>> keyBatches(String migration, int size) {
        return KeyBatches.of(plans.get(migration).feed, size);
    }

    /** The new id of each key that has one. */
    public Map<Object, Object> idsOf(String migration, Collection<?> keys) {
        Plan plan = plans.get(migration);
        Map<Object, List<Key>> wanted = new LinkedHashMap<>();
        keys.forEach(key -> wanted.put(key, Keys.meant(plan.feed, key)));
        Set<Key> all = wanted.values().stream().flatMap(List::stream).collect(Collectors.toSet());
        Desk known = desks.get(migration);
        Desk desk = known != null ? known : new Desk(plans, plan.migration.targetDatabase());
        Map<Key, Object> found = Retry.briefly(() -> desk.read(look -> new Ids(desk, look).find(migration, all)));
        Map<Object, Object> ids = new LinkedHashMap<>();
        wanted.forEach((given, meant) ->
                meant.stream().filter(found::containsKey).findFirst().ifPresent(key -> ids.put(given, found.get(key))));
        return ids;
    }

    /** A desk of its own each time, as ids that were cached earlier may have gone. */
    public Desk desk(Plan plan) {
        Desk entered = desks.computeIfAbsent(plan.name, name -> Retry.briefly(() -> enter(plan)));
        Desk desk = new Desk(plans, entered.order, entered.books);
        if (!Order.referencesOf(plan.migration).stream().allMatch(desk.books::has)) {
            desk.read(look -> desk.books.read(look.ledger()));
        }
        return desk;
    }

    private Plan forWriting(String migration) {
        if (!desks.containsKey(migration)) {
            Deferral.recover(plans, new RunOptions().only(migration));
        }
        return plans.get(migration);
    }

    private Desk enter(Plan plan) {
        Order order = plans.prepare(List.of(plan.migration));
        Desk desk = new Desk(plans, order, plan.migration.targetDatabase());
        List<Plan> group = order.groupOf(plan.name).stream().map(plans::get).toList();
        group.forEach(member -> Checks.pass(member, plans, desk.books));
        desk.books.links.describeForRemoval(order.groupOf(plan.name));
        Identity identity = new Identity(desk, plan);
        identity.confirm();
        Key source = identity.ofSource();
        Retry.patiently(() -> makeLedger(desk), error -> error instanceof Contention);
        Retry.briefly(() -> desk.write(true, transaction -> {
            desk.books.enter(transaction.ledger(), group, false);
            Map<String, @Nullable Key> facts = new HashMap<>();
            if (desk.books.fact(plan.name, Books.SOURCE) == null) {
                facts.put(Books.SOURCE, source);
            }
            // Rows written by another version of the script call for a full pass.
            if (plan.signature() != null
                    && desk.books.fact(plan.name, Books.SIGNATURE) != null
                    && !Objects.equals(plan.signature(), desk.books.fact(plan.name, Books.SIGNATURE))) {
                facts.put(Books.SIGNATURE, null);
            }
            if (!facts.isEmpty()) {
                desk.seize(transaction, plan.name);
                desk.books.put(transaction.ledger(), plan.name, facts);
            }
            return true;
        }));
        return desk;
    }

    /** Several callers may be the first at once, and only the run lock exists before the ledger does. */
    private static boolean makeLedger(Desk desk) {
        if (desk.read(look -> look.ledger().exists())) {
            return false;
        }
        try (Target.RunLock lock = desk.books.target.tryLock()) {
            if (lock == null) {
                throw new Contention("another process is making the ledger. Try again.", null);
            }
            desk.write(transaction -> desk.books.enter(transaction.ledger(), List.of(), false));
            return true;
        }
    }

    private static Tally count(Plan plan, List<Item> items) {
        Tally tally = new Tally(plan.name);
        items.stream().filter(item -> item.plan == plan).forEach(tally::add);
        if (tally.of(Item.Outcome.INSERTED) > 0) {
            Sequences.advancePast(plan);
        }
        return tally;
    }

    private static Legacy legacy(Feed feed, Map<String, ? extends @Nullable Object> row) {
        if (feed.hasDocuments()) {
            throw new Mistake("upsert takes the rows of a table. Give the ids of documents to refresh.");
        }
        List<Column> columns = feed.select.columns();
        Set<Column> missing = new LinkedHashSet<>(columns);
        @Nullable Object[] values = new Object[columns.size()];
        row.forEach((name, value) -> {
            Column column = feed.select.table().column(name);
            missing.remove(column);
            values[columns.indexOf(column)] = column.type().normalize(value);
        });
        if (!missing.isEmpty() || !feed.keyed()) {
            throw new Mistake(
                    "upsert needs a source with a key, and whole rows. Give null for each column that has no value: "
                            + Column.names(List.copyOf(missing)));
        }
        return new LegacyReader(feed).name(values);
    }
}
