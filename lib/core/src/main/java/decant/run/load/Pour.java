package decant.run.load;

import decant.run.Counts;
import decant.run.plan.Block;
import decant.run.plan.Field;
import decant.run.plan.Plan;
import decant.store.Cursor;
import decant.store.KeyRange;
import decant.store.Refused;
import decant.store.Transaction;
import decant.value.BadValue;
import decant.value.Conversion;
import decant.value.Mistake;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Streams a key range into a table that has none of its rows yet. Where no script looks at a row and the ledger keeps
 * nothing for it, nothing needs deciding or holding, so that a range can be far larger than a batch.
 */
final class Pour {
    /** A row of the range needs a decision after all, so the range must go the way of batches. */
    static final class Spilled extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Spilled() {
            super(null, null, false, false);
        }
    }

    private Pour() {}

    /** Whether every column goes to its own place with no rule applied, so that only its type could alter a value. */
    static boolean suits(Plan plan) {
        Block block = plan.root();
        return plan.direct
                && !plan.isStatement()
                && !plan.feed.hasDocuments()
                && plan.migration.skips().isEmpty()
                && plan.migration.requirements().isEmpty()
                && block.mapping.conditions().isEmpty()
                && block.mapping.requirements().isEmpty()
                && block.fields.size() == plan.feed.select.columns().size()
                && IntStream.range(0, block.fields.size()).allMatch(i -> isPlain(block.fields.get(i), i))
                && plan.target.relays();
    }

    /** @throws Spilled after which the transaction must roll back */
    static Counts range(Plan plan, KeyRange range, Transaction transaction) {
        Map<String, Long> notes = new HashMap<>();
        Conversion conversion =
                new Conversion(plan.feed.source.zone(), plan.target.zone(), note -> notes.merge(note, 1L, Long::sum));
        try (Cursor rows = plan.feed.source.range(plan.feed.select, range, 0)) {
            long inserted = transaction.relay(rows, plan.root().table, plan.root().columns, conversion);
            return new Counts(inserted, 0, 0, 0, 0, 0, notes);
        } catch (BadValue | Refused | Mistake e) {
            throw new Spilled();
        }
    }

    private static boolean isPlain(Field field, int position) {
        return field.source() == position && field.repairs().isEmpty() && !field.suspectLatin1();
    }
}
