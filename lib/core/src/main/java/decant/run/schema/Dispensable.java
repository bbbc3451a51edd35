package decant.run.schema;

import decant.mapping.Value;
import decant.run.ledger.Desk;
import decant.run.plan.Block;
import decant.run.plan.Field;
import decant.run.plan.Plan;
import decant.run.work.Crew;
import decant.store.Column;
import decant.store.Constraint;
import decant.store.Constraints;
import decant.store.ForeignKey;
import decant.store.KeyRange;
import decant.store.Select;
import decant.store.Table;
import decant.value.Chunks;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds the constraints of empty tables that could refuse none of a load's rows, and that the load does not read by. */
final class Dispensable {
    private final Desk desk;
    private final Collection<Plan> loading;

    Dispensable(Desk desk, Collection<Plan> loading) {
        this.desk = desk;
        this.loading = loading;
    }

    /** Those of the largest tables come first. */
    List<Constraint> among(Constraints constraints, Crew crew) {
        Map<String, Table> tables = new LinkedHashMap<>();
        loading.stream()
                .sorted(Comparator.comparing(plan -> -plan.feed.select.table().estimatedRows()))
                .flatMap(plan -> plan.blocks.stream())
                .forEach(block -> tables.putIfAbsent(block.table.name(), block.table));
        Map<String, List<Constraint>> found = new ConcurrentHashMap<>();
        crew.forEach(tables.values(), table -> {
            if (!isSearched(table) && !table.is(Table.Trait.TRIGGERS) && isEmpty(table)) {
                List<ForeignKey> keys = table.foreignKeys().stream()
                        .filter(key -> isKept(table, key))
                        .toList();
                found.put(table.name(), constraints.deferrable(table, keys));
            }
        });
        return tables.keySet().stream()
                .flatMap(name -> found.getOrDefault(name, List.of()).stream())
                .toList();
    }

    private boolean isSearched(Table table) {
        return loading.stream()
                .flatMap(plan -> Stream.concat(
                        plan.lookups.stream().map(Field.Lookup::block),
                        plan.blocks.stream().filter(block -> block.matchOn.length > 0)))
                .anyMatch(block -> block.table.name().equals(table.name()));
    }

    private boolean isEmpty(Table table) {
        List<Object> any = new ArrayList<>();
        Select select = Select.of(table, table.columns().subList(0, 1), table.primaryKey());
        return desk.read(look -> {
            look.range(select, KeyRange.ALL, 1).drain(any::add);
            return any.isEmpty();
        });
    }

    /** Whether the load keeps to the key by itself: all that it puts in the column are ids of rows of the parent. */
    private boolean isKept(Table table, ForeignKey key) {
        if (key.columns().size() > 1) {
            return false;
        }
        Column column = table.column(key.columns().get(0));
        List<String> link = List.of(
                table.name(), column.name(), key.parent(), key.parentColumns().get(0));
        for (Plan plan : loading) {
            List<Block> blocks = plan.blocks.stream()
                    .filter(block -> block.table.name().equals(table.name()))
                    .toList();
            List<Field> fields = blocks.stream()
                    .flatMap(block -> block.fields.stream())
                    .filter(field -> field.column().name().equals(column.name()))
                    .toList();
            long links = Chunks.of(desk.books.links.of(plan), 4).stream()
                    .filter(link::equals)
                    .count();
            boolean defaulted = fields.size() < blocks.size() && column.fill() != Column.Fill.NOTHING;
            if (defaulted || links < fields.size() || !fields.stream().allMatch(this::isCertain)) {
                return false;
            }
        }
        return true;
    }

    /** An id that an earlier run put in the ledger may be of a row that has been deleted since. */
    private boolean isCertain(Field field) {
        return !(field.value() instanceof Value.Reference reference)
                || reference.migrations().values().stream()
                        .allMatch(name -> desk.books.has(name)
                                && desk.read(look -> look.ledger()
                                        .entries(desk.books.account(name))
                                        .page(null, 1)
                                        .isEmpty()));
    }
}
