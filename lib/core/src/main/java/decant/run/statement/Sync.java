package decant.run.statement;

import static java.util.Objects.requireNonNull;

import decant.mapping.Migration;
import decant.mapping.Rows;
import decant.mapping.Statement;
import decant.run.ledger.Desk;
import decant.run.map.Agreement;
import decant.run.map.Pair;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.store.Column;
import decant.store.Ledger;
import decant.value.Fingerprint;
import decant.value.Key;
import decant.value.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a two-way sync. Both share one account of {@link Agreement}s, in the ledger of the statement's
 * target: a side has changed a row if it no longer holds what was agreed. An agreement is recorded after the write that
 * it follows; if that is lost, the next run finds the two sides equal and records it then.
 */
final class Sync {
    private static final int PAGE = 20_000;

    private final Plans plans;
    private final RunContext context;
    private final Plan plan;
    private final boolean back;
    private final String keeper;
    private final String account;
    private final boolean wins;
    private final boolean loses;

    /** @param read the source's column for each that is written */
    Sync(Plans plans, RunContext context, Plan plan, List<Column> read, List<Integer> key) {
        Statement statement = requireNonNull(plan.migration.policy().statement());
        this.context = context;
        this.plans = plans;
        this.plan = plan;
        this.back = statement.back();
        this.keeper = statement.to().relation().database();
        Migration.Prefer prefer = plan.migration.policy().prefer();
        this.wins = prefer == (back ? Migration.Prefer.TARGET : Migration.Prefer.LEGACY);
        this.loses = !wins && prefer != Migration.Prefer.NEITHER;
        // What was agreed about other tables, columns or filters must never make a row look deleted.
        List<Column> written = plan.root().columnsAt(plan.root().compared);
        List<Object> terms = List.of(
                terms((Rows.Read) statement.from(), back ? written : read),
                terms(statement.to(), back ? read : written),
                key.toString());
        this.account = "sync:" + Long.toHexString(Fingerprint.of(terms));
    }

    /** Gives each agreement, with this direction's source as its source. */
    void forEach(Consumer<Agreement> each) {
        Desk desk = context.desk(plans, keeper);
        if (desk.books.has(account)) {
            desk.pageEntries(
                    account,
                    PAGE,
                    page -> page.forEach((key, stored) -> each.accept(turned(Agreement.decode(key, stored)))));
        }
    }

    /**
     * Decides about a row that this direction's source has.
     *
     * @param source its fingerprint
     * @param target that of the target's row, if there is one
     * @param same whether the two are equal
     */
    Pair judge(Pair pair, long source, @Nullable Long target, boolean same) {
        Agreement agreed = pair.agreed();
        if (same || (agreed == null && target == null)) {
            return pair;
        }
        if (agreed != null && agreed.source() == source) {
            return pair.skipped(target == null ? "deleted on the other side" : "changed on the other side only");
        }
        if (agreed != null && target != null && agreed.target() == target) {
            return pair;
        }
        if (wins) {
            return pair.counting("conflict: the other side's change overwritten");
        }
        if (loses) {
            return pair.skipped("conflict: the other side wins");
        }
        if (back && target != null) {
            return pair.skipped("conflict: reported by the other direction");
        }
        return pair.rejected(
                target == null
                        ? "changed here and deleted on the other side"
                        : agreed == null ? "differs on the two sides, and was never in step" : "changed on both sides",
                "Make the two alike, or say who wins with prefer 'source' or prefer 'target'.");
    }

    /** Whether to delete a row that this direction's target has and its source has not. */
    boolean deletes(@Nullable Agreement agreed, long target) {
        return agreed != null && (agreed.target() == target || wins);
    }

    void record(Collection<Agreement> ended, Collection<Agreement> reached) {
        Desk desk = context.seated.get(keeper);
        if (desk == null || (ended.isEmpty() && reached.isEmpty())) {
            return;
        }
        Map<Key, byte[]> added = new HashMap<>();
        reached.forEach(
                agreed -> added.put(turned(agreed).targetKey(), turned(agreed).encode()));
        List<Key> removed = new ArrayList<>(added.keySet());
        ended.forEach(agreed -> removed.add(turned(agreed).targetKey()));
        desk.write(transaction -> {
            desk.share(transaction, back ? partner() : plan.name);
            Ledger.Shelf<byte[]> shelf = transaction.ledger().entries(desk.books.account(account));
            shelf.remove(removed);
            shelf.add(added);
        });
    }

    /** Opens the account, in a run. */
    void open() {
        Desk desk = context.desk(plans, keeper);
        if (!desk.books.has(account)) {
            desk.write(transaction -> {
                transaction.ledger().open(List.of(account));
                desk.books.read(transaction.ledger());
            });
        }
    }

    private String partner() {
        return requireNonNull(
                requireNonNull(plan.migration.policy().statement()).partner());
    }

    private Agreement turned(Agreement agreed) {
        return back ? agreed.reversed() : agreed;
    }

    private List<Object> terms(Rows.Read side, List<Column> columns) {
        return List.of(
                plans.identity(side.relation().database()),
                Names.fold(side.relation().name()),
                side.where(),
                columns.stream()
                        .map(column -> column.name() + " " + column.declared())
                        .toList());
    }
}
