package decant.run.verify;

import static java.util.Objects.requireNonNull;

import decant.mapping.Migration;
import decant.run.Difference;
import decant.run.ledger.Desk;
import decant.run.ledger.Entry;
import decant.run.ledger.TargetRows;
import decant.run.map.Draft;
import decant.run.map.Item;
import decant.run.map.Mapped;
import decant.run.map.Sought;
import decant.run.plan.Block;
import decant.run.plan.Plan;
import decant.run.write.Batch;
import decant.store.Column;
import decant.store.Ledger;
import decant.store.Transaction;
import decant.value.Fingerprint;
import decant.value.Key;
import decant.value.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares a batch of mapped rows with what the target holds for them. */
final class Comparison {
    /** The differences of one legacy row. */
    record Finding(Item item, List<Difference> differences) {}

    private final Desk desk;
    private final Plan plan;
    private final Transaction look;
    private final TargetRows target;
    private final Map<Item, List<Difference>> found = new LinkedHashMap<>();
    private final Map<String, Long> present = new HashMap<>();
    private final List<Item> items;
    private long rejected;
    private boolean adopted;

    Comparison(Desk desk, Plan plan, Transaction look, List<Mapped> rows) {
        this.desk = desk;
        this.plan = plan;
        this.look = look;
        this.target = new TargetRows(desk.books, look);
        Batch batch = new Batch(desk, look, plan, rows, false);
        batch.rehearse();
        this.items = batch.items();
        Map<Block, List<Draft>> written = new LinkedHashMap<>();
        IdentityHashMap<Entry.Part, Item> leftOver = new IdentityHashMap<>();
        // Whether a row without a previous one is known to be missing.
        boolean settled = !plan.direct || plan.paired;
        for (Item item : items) {
            boolean refused = item.previous.isEmpty() && settled && isRefused(item);
            rejected += refused || item.outcome == Item.Outcome.REJECTED ? 1 : 0;
            (item.drafts.length == 0 ? item.previous : item.dropped).forEach(part -> leftOver.put(part, item));
            for (Draft draft : refused ? new Draft[0] : item.drafts) {
                if (draft.previous == null && settled) {
                    add(draft, Difference.Kind.MISSING, "", null, null, Difference.Side.SOURCE);
                } else {
                    written.computeIfAbsent(draft.block, block -> new ArrayList<>())
                            .add(draft);
                }
            }
        }
        written.forEach(this::compare);
        findLeftOver(leftOver);
    }

    List<Item> items() {
        return items;
    }

    List<Finding> findings() {
        return found.entrySet().stream()
                .map(row -> new Finding(row.getKey(), row.getValue()))
                .sorted(Comparator.comparing(row -> row.item().key()))
                .toList();
    }

    long rejected() {
        return rejected;
    }

    /** How many of the migration's rows each table holds; null if adoption may have counted one twice. */
    @Nullable
    Map<String, Long> present() {
        return adopted ? null : present;
    }

    private void compare(Block block, List<Draft> drafts) {
        TargetRows.Layout layout = TargetRows.Layout.of(block);
        Map<Draft, @Nullable Object[]> differing = new LinkedHashMap<>();
        Function<Draft, Key> keyOf = draft ->
                draft.previous == null || (!block.keyed && draft.followLinks()) ? draft.key() : draft.previous.key();
        drafts.forEach(draft -> draft.absent = true);
        target.read(layout, drafts, keyOf, false, (draft, row) -> {
            draft.absent = plan.direct && !layout.key(row).equals(draft.key());
            adopted |= draft.isAdopted();
            boolean ours = !draft.isAdopted() || plan.prefer() == Migration.Prefer.LEGACY;
            for (int i = 0; ours && !draft.absent && i < block.compared.length; i++) {
                if (!Objects.equals(draft.row[block.compared[i]], row[i]) && !same(draft, i, layout, row)) {
                    differing.put(draft, row);
                    break;
                }
            }
        });
        List<Draft> absent = drafts.stream().filter(draft -> draft.absent).toList();
        present.merge(block.table.name(), (long) drafts.size() - absent.size(), Long::sum);
        Map<Entry.Part, Long> held = target.fingerprints(
                Stream.concat(differing.keySet().stream(), absent.stream())
                        .map(draft -> draft.previous)
                        .filter(Objects::nonNull)
                        .toList(),
                false);
        for (Draft draft : absent) {
            if (plan.direct && isRefused(draft.item)) {
                rejected++;
            } else {
                // In a table without a key, the row may be there as it was before the source changed.
                present.merge(block.table.name(), held.containsKey(draft.previous) ? 1L : 0L, Long::sum);
                add(draft, Difference.Kind.MISSING, "", null, null, side(draft, held));
            }
        }
        differing.forEach((draft, row) -> {
            boolean untouched = !plan.direct && !changedInSource(draft) && !changedInTarget(draft, held);
            for (int i = 0; i < block.compared.length; i++) {
                Column column = block.columns.get(block.compared[i]);
                if (!same(draft, i, layout, row) && !(untouched && column.type().respelled())) {
                    Object expected = draft.row[block.compared[i]];
                    List<String> shown =
                            contrast(expected instanceof Draft parent ? parent.piece : expected, layout.value(row, i));
                    add(draft, Difference.Kind.DIFFERENT, column.name(), shown.get(0), shown.get(1), side(draft, held));
                }
            }
        });
    }

    /** The rows of a legacy row that has left, or that it no longer gives. Those of a rejected row are only counted. */
    private void findLeftOver(Map<Entry.Part, Item> leftOver) {
        target.fingerprints(leftOver.keySet(), false).forEach((part, held) -> {
            Item item = requireNonNull(leftOver.get(part));
            String table = desk.books.shape(part.shape(), look).table();
            present.merge(table, 1L, Long::sum);
            adopted |= part.adopted();
            if (item.outcome != Item.Outcome.REJECTED && !part.adopted()) {
                Difference.Side side = held == part.stored() ? Difference.Side.SOURCE : Difference.Side.BOTH;
                found.computeIfAbsent(item, absent -> new ArrayList<>())
                        .add(new Difference(
                                plan.name,
                                Difference.Kind.EXTRA,
                                plan.feed.show(item.key()),
                                table,
                                "",
                                null,
                                null,
                                side));
            }
        });
    }

    private static boolean isRefused(Item item) {
        return item.drafts.length > 0 && item.storedNote != null && item.storedNote.kind() == Ledger.Note.Kind.REFUSED;
    }

    private static boolean same(Draft draft, int compared, TargetRows.Layout layout, @Nullable Object[] row) {
        Object expected = draft.row[draft.block.compared[compared]];
        return !(expected instanceof Draft || expected instanceof Sought)
                && Fingerprint.same(expected, layout.value(row, compared));
    }

    private Difference.Side side(Draft draft, Map<Entry.Part, Long> held) {
        if (plan.direct) {
            return Difference.Side.UNKNOWN;
        }
        // With neither changed, a trigger of the target has altered the row as it was written.
        return !changedInSource(draft)
                ? Difference.Side.TARGET
                : changedInTarget(draft, held) ? Difference.Side.BOTH : Difference.Side.SOURCE;
    }

    private static boolean changedInSource(Draft draft) {
        Entry.Part part = requireNonNull(draft.previous);
        boolean followsSource = !part.adopted() || draft.item.plan.prefer() == Migration.Prefer.LEGACY;
        return followsSource
                && (!draft.followLinks()
                        || part.shape() != draft.block.shape.id()
                        || part.fingerprint() != draft.fingerprint());
    }

    private static boolean changedInTarget(Draft draft, Map<Entry.Part, Long> held) {
        Long now = held.get(draft.previous);
        return now == null || now != requireNonNull(draft.previous).stored();
    }

    /** Both values, from a little before the first difference if they are long. */
    private static List<String> contrast(@Nullable Object expected, @Nullable Object actual) {
        if (expected instanceof String one && actual instanceof String other) {
            int start = Arrays.mismatch(one.toCharArray(), other.toCharArray()) - 40;
            if (start > 100) {
                return List.of("…" + Texts.show(one.substring(start)), "…" + Texts.show(other.substring(start)));
            }
        }
        return List.of(Texts.show(expected), Texts.show(actual));
    }

    private void add(
            Draft draft,
            Difference.Kind kind,
            String column,
            @Nullable String expected,
            @Nullable String actual,
            Difference.Side side) {
        found.computeIfAbsent(draft.item, absent -> new ArrayList<>())
                .add(new Difference(
                        plan.name,
                        kind,
                        plan.feed.show(draft.item.key()),
                        draft.block.table.name(),
                        column,
                        expected,
                        actual,
                        side));
    }
}
