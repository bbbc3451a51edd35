package decant.run.statement;

import static java.util.Objects.requireNonNull;

import decant.relation.Line;
import decant.relation.Rowset;
import decant.relation.Want;
import decant.run.Change;
import decant.run.ledger.Entry;
import decant.run.ledger.TargetRows;
import decant.run.map.Agreement;
import decant.run.map.Culprit;
import decant.run.map.Draft;
import decant.run.map.Item;
import decant.run.map.Pair;
import decant.run.map.Rejection;
import decant.run.plan.Block;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.run.plan.Shape;
import decant.store.Column;
import decant.store.Cursor;
import decant.store.KeyRange;
import decant.store.Select;
import decant.store.Table;
import decant.value.Fingerprint;
import decant.value.Key;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the target's row for each row of a statement by sorting both sides, so that the time is linear whether or not
 * an index backs the key. Without a key, a row's content is its key, and its nth copy goes with the target's nth.
 */
public final class Pairing {
    /** Ends the reading of a run that has been asked to stop. */
    static final class Stopped extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    final Plan plan;
    final Block block;
    final @Nullable Sync sync;

    /** Positions among the written columns; none if rows are known by their content. */
    final int[] key;

    /** Finds a row again: by the table's key or, as rows outside the filter may agree in the rest, by every column. */
    final Shape whereabouts;

    /** The columns of a held row: the written ones, and then any more that find it again. */
    final TargetRows.Layout layout;

    private final Plans plans;
    private final RunContext context;
    private final Rowset from;
    private final List<Want> wants;
    private final Select scope;
    private final int width;
    private final int[] blockKey;
    private volatile Runnable pace = () -> {};
    private @Nullable Snapshot kept;

    Pairing(Plans plans, RunContext context, Plan plan, Rowset from, Select to, List<Want> wants, List<Integer> key) {
        this.context = context;
        this.plans = plans;
        this.plan = plan;
        this.block = plan.root();
        this.from = from;
        this.scope = to;
        this.key = key.stream().mapToInt(Integer::intValue).toArray();
        this.width = wants.size();
        Table table = to.table();
        List<String> all = Stream.concat(block.shape.compared().stream(), Column.names(table.columns()).stream())
                .distinct()
                .toList();
        this.whereabouts = table.isKey(table.columns(block.shape.key())) && block.keyed
                ? block.shape
                : Shape.of(block.shape.slot(), table.name(), all, all);
        this.layout = TargetRows.Layout.of(table, whereabouts);
        this.blockKey = layout.select().positions(table.columns(block.shape.key()));
        List<Column> read =
                wants.stream().map(want -> from.columns().get(want.column())).toList();
        this.sync = plan.syncs() ? new Sync(plans, context, plan, read, key) : null;
        this.wants = new ArrayList<>(wants);
        for (int i = 0; sync != null && i < width; i++) {
            this.wants.add(
                    new Want(wants.get(i).column(), Want.Use.HELD, read.get(i).type(), null, ""));
        }
        List.of(PairedSource.NUMBER, PairedSource.PAIR).forEach(plan.feed.heading::indexOf);
    }

    /** Null unless the plan is that of a paired statement. */
    public static @Nullable Pairing of(Plan plan) {
        return plan.feed.source instanceof PairedSource source ? source.pairing() : null;
    }

    public List<Rowset.Share> shares() {
        return from.shares(wants);
    }

    /** Reads both sides, and keeps them until it is released. */
    synchronized Snapshot take(Runnable pace) {
        release();
        this.pace = pace;
        Snapshot snapshot = read();
        kept = snapshot;
        return snapshot;
    }

    /** The one that is kept, taken again if its rows have been written since. */
    synchronized Snapshot current() {
        return kept == null || kept.spent ? take(pace) : kept;
    }

    synchronized Snapshot kept() {
        return requireNonNull(kept);
    }

    synchronized void release() {
        if (kept != null) {
            kept.close();
            kept = null;
        }
    }

    synchronized @Nullable Long highest(int column) {
        return kept == null ? null : kept.highest.get(column);
    }

    /** @param pass whether they are all about to be written, as opposed to some being tried again */
    synchronized Cursor rows(long limit, boolean pass) {
        if (kept == null) {
            return new PairedRows(this, read(), limit, true);
        }
        Snapshot snapshot = pass ? current() : kept;
        snapshot.spent |= pass;
        return new PairedRows(this, snapshot, limit, false);
    }

    List<Entry.Part> previous(Item item) {
        Pair pair = pairOf(item);
        Object[] held = pair == null ? null : pair.held();
        if (held == null) {
            return List.of();
        }
        return List.of(Entry.Part.root(block.shape, Key.at(held, blockKey), fingerprint(held)));
    }

    /** Of the written columns of a line or a held row. */
    long fingerprint(@Nullable Object[] values) {
        return Fingerprint.of(values, block.compared);
    }

    /** A sync's line goes on with the same columns as their own table holds them. */
    @Nullable
    Object[] asHeld(Line line) {
        return Arrays.copyOfRange(line.values(), width, 2 * width);
    }

    void keepInScope(TargetRows target, List<Draft> writes) {
        if (scope.where().isEmpty()) {
            return;
        }
        List<Draft> inserted = writes.stream()
                .filter(draft -> draft.action == Draft.Action.INSERT)
                .toList();
        TargetRows.Layout own = TargetRows.Layout.of(scope.table(), block.shape);
        inserted.forEach(draft -> draft.absent = true);
        target.read(
                new TargetRows.Layout(inScope(own.select(), own.select().key()), own.compared(), true),
                inserted,
                Draft::key,
                false,
                (draft, row) -> draft.absent = false);
        for (Draft draft : inserted) {
            if (draft.absent) {
                String reason = "would lie outside the filter of " + block.table.name();
                throw new Culprit(draft.item, Rejection.note("", null, reason, reason + ". Filter the source too."));
            }
        }
    }

    void committed(List<Item> items) {
        List<Agreement> reached = new ArrayList<>();
        for (Item item : items) {
            Pair pair = pairOf(item);
            Draft draft = item.root();
            if (pair == null || draft == null) {
                continue;
            }
            if (draft.writes()) {
                show(pair.held(), draft.row);
            }
            if (sync != null) {
                Object[] source = asHeld(pair.line());
                long target = block.readsBack && draft.writes() ? requireNonNull(draft.held) : draft.fingerprint();
                Agreement now = new Agreement(Key.at(source, key), fingerprint(source), Key.at(draft.row, key), target);
                if (!now.equals(pair.agreed())) {
                    reached.add(now);
                }
            }
        }
        if (sync != null) {
            sync.record(List.of(), reached);
        }
    }

    void show(@Nullable Object @Nullable [] before, @Nullable Object @Nullable [] after) {
        Consumer<Change> audience = context.changes;
        if (audience != null) {
            audience.accept(new Change(
                    plan.name,
                    plan.migration.targetDatabase() + "." + block.table.name(),
                    named(after == null ? before : after, key),
                    named(before, block.compared),
                    named(after, block.compared)));
        }
    }

    /** The caller closes it. */
    public Snapshot read() {
        Snapshot snapshot = new Snapshot();
        try {
            scan(inScope(layout.select(), List.of()), held -> snapshot.target.add(sortKey(held), held));
            if (key.length > 0 && !scope.where().isEmpty() && !whereabouts.equals(block.shape)) {
                scan(
                        Select.of(scope.table(), layout.select().columns(), List.of()),
                        held -> snapshot.everywhere.add(sortKey(held), new Object[0]));
            }
            if (sync != null) {
                sync.forEach(agreed -> snapshot.agreements.add(agreed.targetKey(), new Object[] {agreed.encode()}));
            }
            // With nothing to pair them with, keyless rows can keep their order.
            boolean sorted = key.length > 0 || snapshot.target.size() > 0;
            int[] serial = IntStream.range(0, width)
                    .filter(i -> block.columns.get(i).fill() == Column.Fill.SERIAL)
                    .toArray();
            from.read(wants, line -> {
                pace.run();
                snapshot.broken += line.broken() ? 1 : 0;
                snapshot.source.add(sorted ? sortKey(line.values()) : Key.EMPTY, line.flat());
                for (int i : serial) {
                    if (line.fault() == null && line.values()[i] instanceof Long id) {
                        snapshot.highest.merge(i, id, Math::max);
                    }
                }
            });
            return snapshot;
        } catch (RuntimeException | Error e) {
            snapshot.close();
            throw e;
        }
    }

    private void scan(Select select, Consumer<@Nullable Object[]> each) {
        context.desk(plans, plan.migration.targetDatabase()).read(look -> {
            look.range(select, KeyRange.ALL, 0).drain(row -> {
                pace.run();
                Arrays.setAll(row, i -> layout.value(row, i));
                each.accept(row);
            });
            return true;
        });
    }

    private Key sortKey(@Nullable Object[] values) {
        return key.length > 0
                ? Key.at(values, key)
                : Key.of(values[0] instanceof Long ? values[0] : null, Fingerprint.ofContent(values, width));
    }

    private Select inScope(Select select, List<Column> key) {
        return new Select(scope.table(), select.columns(), key, scope.where(), null);
    }

    private Map<String, @Nullable Object> named(@Nullable Object @Nullable [] values, int[] positions) {
        Map<String, @Nullable Object> named = new LinkedHashMap<>();
        for (int i = 0; values != null && i < positions.length; i++) {
            named.put(block.columns.get(positions[i]).name(), values[positions[i]]);
        }
        return named;
    }

    private static @Nullable Pair pairOf(Item item) {
        return item.mapped.pieces().isEmpty() ? null : item.mapped.pieces().get(0).pair;
    }
}
