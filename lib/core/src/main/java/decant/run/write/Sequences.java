package decant.run.write;

import decant.mapping.Value;
import decant.run.plan.Block;
import decant.run.plan.Field;
import decant.run.plan.Plan;
import decant.store.Column;
import decant.store.Table;
import decant.value.IntegerType;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Keeps a target's sequences above the ids that scripts set themselves. */
public final class Sequences {
    private Sequences() {}

    /** Before a load, so that the application draws no id that is still to come. */
    public static void advanceAhead(Plan plan) {
        forEachSet(plan, (block, field) -> {
            List<Column> columns = plan.feed.select.columns();
            Table table = plan.feed.select.table();
            if (plan.feed.hasDocuments() && plan.roots.contains(block) && field.value() instanceof Value.Column named) {
                advance(plan, block, field, plan.feed.source.highest(table, table.field(named.name()), null));
            }
            if (field.source() >= 0
                    && field.source() < columns.size()
                    && columns.get(field.source()).type() instanceof IntegerType) {
                advance(plan, block, field, plan.feed.source.highest(table, columns.get(field.source()), null));
            }
        });
    }

    /** After it, for ids that a closure has computed or that have arrived meanwhile. */
    public static void advancePast(Plan plan) {
        forEachSet(
                plan,
                (block, field) -> advance(plan, block, field, plan.target.highest(block.table, field.column(), null)));
    }

    private static void forEachSet(Plan plan, BiConsumer<Block, Field> each) {
        plan.writtenBlocks()
                .forEach(block -> block.fields.stream()
                        .filter(field -> field.column().fill() == Column.Fill.SERIAL
                                && field.column().type() instanceof IntegerType)
                        .forEach(field -> each.accept(block, field)));
    }

    /** An id that the column cannot hold is rejected, and must not use up the sequence. */
    private static void advance(Plan plan, Block block, Field field, @Nullable Object highest) {
        if (highest instanceof Long id && id <= ((IntegerType) field.column().type()).max()) {
            plan.target.advanceSequence(block.table, field.column(), id);
        }
    }
}
