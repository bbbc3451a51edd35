package decant.run.load;

import static java.util.Objects.requireNonNull;

import decant.run.ledger.Books;
import decant.run.ledger.Desk;
import decant.run.ledger.Entry;
import decant.run.ledger.TargetRows;
import decant.run.map.Draft;
import decant.run.map.Item;
import decant.run.map.Sought;
import decant.run.plan.Block;
import decant.run.plan.Plan;
import decant.run.write.Batch;
import decant.run.write.Refresh;
import decant.store.Column;
import decant.store.Ledger;
import decant.store.Select;
import decant.store.Transaction;
import decant.value.DecantException;
import decant.value.Fingerprint;
import decant.value.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Makes sure that the source and the target's rows are the ones that the ledger speaks of. */
public final class Identity {
    private static final int SAMPLE_OF_EACH_END = 32;

    private final Desk desk;
    private final Plan plan;

    public Identity(Desk desk, Plan plan) {
        this.desk = desk;
        this.plan = plan;
    }

    /** Names the legacy rows: their database, table and key. */
    public Key ofSource() {
        Select select = plan.feed.select;
        return Key.of(desk.plans.identity(plan.migration.from().database()) + ", "
                + select.table().name() + " (" + String.join(", ", Column.names(select.key())) + ")");
    }

    /** Throws if either has been replaced since the migration wrote its rows. */
    public void confirm() {
        Key recorded = desk.books.fact(plan.name, Books.SOURCE);
        if (recorded != null && !recorded.equals(ofSource())) {
            throw new DecantException(
                    "it was migrated from %s, and now reads %s. Check the URL and the script. Then start afresh with --reset or, if these are the same rows under the same keys, run with --force."
                            .formatted(recorded, ofSource()));
        }
        if (isTargetReplaced()) {
            throw new DecantException(
                    "%s does not hold the rows that the ledger lists, as after a TRUNCATE or a restore. Start afresh with --reset or, if the application has changed them all, run with --force."
                            .formatted(plan.root().table.name()));
        }
    }

    /** The application may edit or delete any row, so one row that is recognized settles it. */
    public boolean isTargetReplaced() {
        return !plan.direct
                && desk.books.has(plan.name)
                && desk.read(look -> {
                    Ledger.Shelf<byte[]> entries = look.ledger().entries(desk.books.account(plan.name));
                    Map<Key, byte[]> ends = new HashMap<>(entries.page(null, SAMPLE_OF_EACH_END));
                    ends.putAll(entries.pageBefore(null, SAMPLE_OF_EACH_END));
                    Map<Key, Entry.Part> sample = new HashMap<>();
                    ends.forEach((key, entry) -> Entry.decode(entry).parts().stream()
                            .filter(part -> part.root() && !part.adopted())
                            .forEach(part -> sample.put(key, part)));
                    Map<Entry.Part, Long> held = new TargetRows(desk.books, look).fingerprints(sample.values(), false);
                    if (sample.isEmpty()
                            || held.entrySet().stream()
                                    .anyMatch(row ->
                                            row.getValue() == row.getKey().stored())) {
                        return false;
                    }
                    return held.isEmpty() ? sample.size() > (isEmpty(look) ? 1 : 4) : !resembles(look, sample);
                });
    }

    private boolean isEmpty(Transaction look) {
        return look.count(Select.of(plan.root().table, List.of(), List.of())) == 0;
    }

    /** Whether an edited row still shares a telling value with its legacy row, or too little is known to say. */
    private boolean resembles(Transaction look, Map<Key, Entry.Part> sample) {
        Block root = plan.root();
        if (!plan.feed.keyed()) {
            return true;
        }
        Batch batch = new Batch(desk, look, plan, new Refresh(desk, plan).read(List.copyOf(sample.keySet())), false);
        batch.rehearse();
        List<Draft> drafts = batch.items().stream()
                .map(Item::root)
                .filter(draft -> draft != null && draft.previous != null)
                .toList();
        TargetRows.Layout layout = TargetRows.Layout.of(root);
        List<Boolean> alike = new ArrayList<>();
        new TargetRows(desk.books, look)
                .read(layout, drafts, draft -> requireNonNull(draft.previous).key(), false, (draft, row) -> {
                    for (int i = 0; i < root.compared.length; i++) {
                        int position = root.compared[i];
                        Object value = draft.row[position];
                        if (value != null
                                && position != root.id
                                && !(value instanceof Boolean || value instanceof Draft || value instanceof Sought)
                                && drafts.stream()
                                                .filter(other -> Objects.deepEquals(other.row[position], value))
                                                .count()
                                        <= (drafts.size() + 1) / 2) {
                            alike.add(Fingerprint.same(value, layout.value(row, i)));
                        }
                    }
                });
        return alike.size() < 4 || alike.stream().filter(same -> same).count() * 10 > alike.size();
    }
}
