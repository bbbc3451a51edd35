package decant.run.write;

import static java.util.Objects.requireNonNull;

import decant.run.ledger.Desk;
import decant.run.ledger.Entry;
import decant.run.map.BatchMapper;
import decant.run.map.Item;
import decant.run.map.Mapped;
import decant.run.map.Wanted;
import decant.run.plan.Plan;
import decant.run.read.Legacy;
import decant.run.read.LegacyReader;
import decant.store.Transaction;
import decant.value.DecantException;
import decant.value.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the {@code idOf} words of a batch. A row of the same group that has no id yet is fetched from the source and
 * joins the batch, so that rows which need each other commit together.
 */
final class References {
    private static final int MOST_PULLED = 50_000;
    private static final int MOST_LEVELS = 100;

    private final Desk desk;
    private final Ids ids;
    private final List<String> group;
    private final @Nullable BiFunction<Plan, List<Mapped>, List<Item>> pull;
    private final Map<String, Map<Key, Item>> inBatch = new HashMap<>();
    private final List<Item> pulled = new ArrayList<>();

    /** @param pull makes items of fetched rows; null if nothing is being written */
    References(
            Desk desk, Transaction transaction, Plan plan, @Nullable BiFunction<Plan, List<Mapped>, List<Item>> pull) {
        this.desk = desk;
        this.ids = new Ids(desk, transaction);
        this.group = pull == null ? List.of() : desk.order.groupOf(plan.name);
        this.pull = pull;
    }

    /** Gives the rows that have had to join the batch. */
    List<Item> resolve(List<Item> items) {
        Map<String, List<Wanted>> outside = new HashMap<>();
        List<Item> level = items;
        for (int depth = 0; !level.isEmpty(); depth++) {
            Map<String, List<Wanted>> inside = new HashMap<>();
            Consumer<Wanted> sort = wanted -> {
                wanted.id = null;
                wanted.item = null;
                wanted.postponed = false;
                (group.contains(wanted.migration) ? inside : outside)
                        .computeIfAbsent(wanted.migration, name -> new ArrayList<>())
                        .add(wanted);
            };
            level.forEach(item -> item.forEachWanted(sort));
            if (inside.isEmpty()) {
                break;
            }
            if (depth == 0) {
                items.forEach(this::enlist);
            }
            int before = pulled.size();
            boolean tooFar = depth >= MOST_LEVELS || before >= MOST_PULLED;
            inside.forEach((migration, wanted) -> resolveInside(migration, wanted, tooFar));
            level = List.copyOf(pulled.subList(before, pulled.size()));
        }
        outside.forEach(ids::resolve);
        return pulled;
    }

    private void resolveInside(String migration, List<Wanted> all, boolean tooFar) {
        Map<Key, Item> here = inBatch.computeIfAbsent(migration, name -> new HashMap<>());
        Map<Key, Object> known = ids.find(
                migration,
                all.stream()
                        .map(wanted -> wanted.key)
                        .filter(key -> !here.containsKey(key))
                        .collect(Collectors.toSet()));
        Set<Key> fetch = new HashSet<>();
        for (Wanted wanted : all) {
            wanted.id = known.get(wanted.key);
            if (wanted.id == null && !here.containsKey(wanted.key)) {
                wanted.postponed = tooFar && wanted.field.column().nullable();
                if (!wanted.postponed) {
                    fetch.add(wanted.key);
                }
            }
        }
        fetch(migration, fetch);
        List<Wanted> open = all.stream()
                .filter(wanted -> wanted.id == null && !wanted.postponed)
                .toList();
        fetch(
                migration,
                open.stream()
                        .map(wanted -> here.get(wanted.key))
                        .map(item -> item == null ? null : item.mapped.winner())
                        .filter(winner -> winner != null && !here.containsKey(winner))
                        .collect(Collectors.toSet()));
        for (Wanted wanted : open) {
            Item item = here.get(wanted.key);
            wanted.item = item == null || item.mapped.winner() == null ? item : here.get(item.mapped.winner());
            wanted.id = wanted.item == null ? null : Entry.idAmong(wanted.item.previous);
        }
    }

    private void fetch(String migration, Set<Key> keys) {
        if (keys.isEmpty()) {
            return;
        }
        Plan plan = desk.plans.get(migration);
        if (pulled.size() > 4 * MOST_PULLED) {
            throw new DecantException(
                    "more than %d rows of '%s' need each other through NOT NULL columns, which is too many to commit together. Make one such column nullable."
                            .formatted(4 * MOST_PULLED, migration));
        }
        Map<Key, Item> here = requireNonNull(inBatch.get(migration));
        List<Legacy> rows = LegacyReader.read(plan.feed, keys).stream()
                .filter(row -> row.values() != null && !here.containsKey(row.key()))
                .toList();
        for (Item item : requireNonNull(pull).apply(plan, BatchMapper.mapAll(plan, desk.books, rows))) {
            enlist(item);
            pulled.add(item);
        }
    }

    private void enlist(Item item) {
        inBatch.computeIfAbsent(item.plan.name, name -> new HashMap<>()).put(item.key(), item);
    }
}
