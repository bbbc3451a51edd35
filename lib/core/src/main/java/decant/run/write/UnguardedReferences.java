package decant.run.write;

import static java.util.Objects.requireNonNull;

import decant.mapping.Value;
import decant.run.ledger.Desk;
import decant.run.ledger.Links;
import decant.run.map.Culprit;
import decant.run.map.Draft;
import decant.run.map.Rejection;
import decant.run.map.Wanted;
import decant.run.plan.Block;
import decant.run.plan.Field;
import decant.run.plan.Plan;
import decant.store.Column;
import decant.store.Ledger;
import decant.store.Select;
import decant.store.Table;
import decant.store.Transaction;
import decant.value.Key;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Does a foreign key's work where the schema has none: an id from the ledger may be of a row deleted since. */
final class UnguardedReferences {
    private final Desk desk;
    private final Transaction transaction;

    UnguardedReferences(Desk desk, Transaction transaction) {
        this.desk = desk;
        this.transaction = transaction;
    }

    void check(List<Plan> plans, List<Draft> writes) {
        plans.stream().flatMap(plan -> plan.blocks.stream()).forEach(block -> {
            for (int position : block.links) {
                Field field = block.fields.get(position);
                if (field.value() instanceof Value.Reference reference
                        && block.table.foreignKeys().stream()
                                .noneMatch(key ->
                                        key.columns().contains(field.column().name()))) {
                    reference.migrations().values().stream()
                            .filter(migration -> !desk.fresh.contains(migration))
                            .forEach(migration -> check(block, position, migration, writes));
                }
            }
        });
    }

    private void check(Block block, int position, String migration, List<Draft> writes) {
        Map<Key, Draft> byId = new LinkedHashMap<>();
        for (Draft draft : writes) {
            if (draft.block == block
                    && draft.piece.values[position] instanceof Wanted wanted
                    && wanted.id != null
                    && wanted.item == null
                    && wanted.migration.equals(migration)) {
                byId.putIfAbsent(Key.of(wanted.id), draft);
            }
        }
        Links.Referent referent = byId.isEmpty() ? null : desk.books.links.referent(migration);
        Table table = referent == null ? null : desk.books.table(referent.table());
        if (referent == null || table == null) {
            return;
        }
        List<Column> id = List.of(table.column(requireNonNull(referent.idColumn())));
        transaction.matching(
                Select.of(table, id, List.of()), id, Set.copyOf(byId.keySet()), false, (key, row) -> byId.remove(key));
        byId.forEach((key, draft) -> {
            String reason = "refers to a row that was deleted from " + table.name();
            Ledger.Note note = Rejection.note(
                    block.fields.get(position).label(), key.toString(), reason, reason + " (id " + key + ").");
            throw new Culprit(draft.item, note.as(Ledger.Note.Kind.REFUSED, 0));
        });
    }
}
