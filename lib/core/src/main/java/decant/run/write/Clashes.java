package decant.run.write;

import static java.util.Objects.requireNonNull;

import decant.run.map.Draft;
import decant.run.map.Item;
import decant.run.map.Rejection;
import decant.run.map.Sought;
import decant.run.plan.Block;
import decant.store.Column;
import decant.store.Ledger;
import decant.store.Refused;
import decant.store.Select;
import decant.store.Table;
import decant.store.Transaction;
import decant.value.Key;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Foresees the duplicates of one batch. Finding a refused row costs several attempts, so once the target has refused two
 * for a unique key, the rest are found with one query. Only what is certain is rejected; the target judges the others.
 */
public final class Clashes {
    private static final int REFUSALS_BEFORE_LOOKING = 2;

    private record UniqueKey(Block block, List<Column> columns) {}

    private final Map<UniqueKey, Refused> known = new LinkedHashMap<>();
    private int refusals;
    private int foreseen;
    private boolean expected;

    /** Those of the next batch. Duplicates come in numbers, so after a batch with several it looks from the start. */
    public Clashes next() {
        Clashes next = new Clashes();
        if (refusals + foreseen >= REFUSALS_BEFORE_LOOKING) {
            next.known.putAll(known);
            next.expected = true;
        }
        return next;
    }

    void learn(Block block, Refused refused) {
        List<Column> columns = block.columns.stream()
                .filter(column -> refused.duplicateIn().contains(column.name()))
                .toList();
        if (!columns.isEmpty()
                && columns.size() == refused.duplicateIn().size()
                && !block.table.is(Table.Trait.TRIGGERS)) {
            known.put(new UniqueKey(block, columns), refused);
            refusals++;
        }
    }

    /** Rejects each item that repeats a value of the target, or of an earlier item that is about to be written. */
    void reject(List<Item> items, Transaction transaction) {
        if ((refusals < REFUSALS_BEFORE_LOOKING && !expected) || items.stream().anyMatch(Clashes::mayFreeAValue)) {
            return;
        }
        Map<UniqueKey, Set<Key>> taken = new LinkedHashMap<>();
        known.keySet().forEach(unique -> taken.put(unique, inTarget(unique, items, transaction)));
        for (Item item : items) {
            List<Runnable> claims = new ArrayList<>(1);
            taken.forEach((unique, values) -> valuesOf(item, unique).forEach(value -> {
                if (values.contains(value)) {
                    item.reject(note(unique, value));
                    foreseen++;
                }
                claims.add(() -> values.add(value));
            }));
            if (item.outcome != Item.Outcome.REJECTED) {
                claims.forEach(Runnable::run);
            }
        }
    }

    private static boolean mayFreeAValue(Item item) {
        return !item.dropped.isEmpty() || Stream.of(item.drafts).anyMatch(draft -> draft.action == Draft.Action.UPDATE);
    }

    private static Set<Key> inTarget(UniqueKey unique, List<Item> items, Transaction transaction) {
        Set<Key> asked =
                items.stream().flatMap(item -> valuesOf(item, unique).stream()).collect(Collectors.toSet());
        Set<Key> found = new HashSet<>();
        transaction.matching(
                Select.of(unique.block().table, unique.columns(), List.of()),
                unique.columns(),
                asked,
                false,
                (key, row) -> found.add(Key.of(row)));
        return found;
    }

    private static List<Key> valuesOf(Item item, UniqueKey unique) {
        int[] positions = unique.columns().stream()
                .mapToInt(unique.block().columns::indexOf)
                .toArray();
        return Stream.of(item.drafts)
                .filter(draft -> draft.block == unique.block() && draft.action == Draft.Action.INSERT)
                .filter(draft -> IntStream.of(positions).allMatch(position -> isKnown(draft.row[position])))
                .map(draft -> Key.at(draft.row, positions))
                .toList();
    }

    public static boolean isKnown(@Nullable Object value) {
        return value != null && !(value instanceof Draft || value instanceof Sought);
    }

    private Ledger.Note note(UniqueKey unique, Key value) {
        Refused first = requireNonNull(known.get(unique));
        String detail = "%s. Key (%s)=(%s) already exists."
                .formatted(first.reason(), String.join(", ", Column.names(unique.columns())), value);
        return Rejection.note(new Refused(first.reason(), first.column(), detail, -1));
    }
}
