package decant.run.load;

import decant.run.Counts;
import decant.run.ledger.Books;
import decant.run.plan.Block;
import decant.run.plan.Field;
import decant.run.plan.Plan;
import decant.store.Cursor;
import decant.store.KeyRange;
import decant.store.Refused;
import decant.store.Select;
import decant.store.Transaction;
import decant.value.BadValue;
import decant.value.Conversion;
import decant.value.Key;
import decant.value.Mistake;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Streams a key range into a table that has none of its rows yet. Where no script looks at a row, nothing needs
 * deciding or holding, so that a range can be far larger than a batch.
 */
final class Pour {
    /** A row of the range needs a decision after all, so the range must go the way of batches. */
    static final class Spilled extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Spilled() {
            super(null, null, false, false);
        }
    }

    /**
     * What a range has come to.
     *
     * @param last the key that it has reached; null if that is not known
     * @param entries what it has added to the ledger
     */
    record Poured(Counts counts, @Nullable Key last, Map<Key, byte[]> entries) {}

    private Pour() {}

    /** Whether columns are only copied, with no rule applied, so that nothing but its type could alter a value. */
    static boolean suits(Plan plan) {
        Block block = plan.root();
        return !plan.paired
                && !plan.feed.hasDocuments()
                && plan.feed.includes.isEmpty()
                && plan.migration.skips().isEmpty()
                && plan.migration.requirements().isEmpty()
                && plan.blocks.size() == 1
                && !plan.adopts()
                && block.mapping.conditions().isEmpty()
                && block.mapping.requirements().isEmpty()
                && block.fields.stream().allMatch(Pour::isPlain)
                && (plan.direct || Entering.suits(plan))
                && plan.target.relays();
    }

    /** @throws Spilled after which the transaction must roll back */
    static Poured range(Plan plan, Books books, KeyRange range, Transaction transaction) {
        Map<String, Long> notes = new HashMap<>();
        Conversion conversion =
                new Conversion(plan.feed.source.zone(), plan.target.zone(), note -> notes.merge(note, 1L, Long::sum));
        Block block = plan.root();
        try (Cursor rows = plan.feed.source.range(copied(plan), range, 0);
                Transaction attempt = transaction.nested()) {
            Entering entering = plan.direct ? null : new Entering(plan, rows, conversion);
            long inserted = entering == null
                    ? attempt.relay(rows, block.table, block.columns, conversion)
                    : attempt.relay(entering, block.table, block.columns, Conversion.NONE);
            attempt.commit();
            Counts counts = new Counts(inserted, 0, 0, 0, 0, 0, notes);
            if (entering == null) {
                return new Poured(counts, range.upTo(), Map.of());
            }
            transaction.ledger().entries(books.account(plan.name)).add(entering.entries);
            return new Poured(counts, range.upTo() == null ? entering.last : range.upTo(), entering.entries);
        } catch (BadValue | Refused | Mistake e) {
            throw new Spilled();
        }
    }

    /** The legacy column of each field. */
    static Select copied(Plan plan) {
        Select select = plan.feed.select;
        return select.only(plan.root().fields.stream()
                .map(field -> select.columns().get(field.source()))
                .toList());
    }

    private static boolean isPlain(Field field) {
        return field.source() >= 0 && !field.once() && field.repairs().isEmpty() && !field.suspectLatin1();
    }
}
