package decant.run.plan;

import decant.mapping.Migration;
import decant.mapping.Origin;
import decant.mapping.Relation;
import decant.mapping.Repair;
import decant.mapping.TableMapping;
import decant.mapping.Value;
import decant.store.Column;
import decant.store.Table;
import decant.store.Target;
import decant.value.Heading;
import decant.value.Mistake;
import decant.value.Names;
import decant.value.TextType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Resolves one migration's blocks against the target's tables. */
final class BlockPlanner {
    private final Migration migration;
    private final Target target;
    private final Function<Relation, Table> describe;
    private final Heading heading;
    private final List<Column> legacyColumns;
    private final Map<String, Integer> slots = new HashMap<>();
    private final Set<Repair> usedRepairs = new HashSet<>();

    BlockPlanner(
            Migration migration,
            Target target,
            Function<Relation, Table> describe,
            Heading heading,
            List<Column> legacyColumns) {
        this.migration = migration;
        this.target = target;
        this.describe = describe;
        this.heading = heading;
        this.legacyColumns = legacyColumns;
    }

    List<Block> plan() {
        List<Block> roots = migration.into().stream()
                .map(mapping -> block(mapping, "", 0, false))
                .toList();
        requireUsed(migration.repairs());
        return roots;
    }

    /** @param depth how many {@code children} blocks lie around it */
    private Block block(TableMapping mapping, String outerSlot, int depth, boolean hasParent) {
        return mapping.origin().within(() -> {
            Table table = table(mapping, true);
            String name = outerSlot + "/" + table.name();
            String slot = name + "#" + slots.merge(name, 1, Integer::sum);
            int level = depth + (mapping.elements() == null ? 0 : 1);
            List<Field> fields = fields(mapping, table, slot, level, hasParent);
            List<Block> children = mapping.children().stream()
                    .map(child -> block(child, slot, level, true))
                    .toList();
            requireUsed(mapping.repairs());
            Block block = new Block(mapping, slot, table, fields, children);
            if (children.stream()
                    .flatMap(child -> child.fields.stream())
                    .anyMatch(field -> field.value() instanceof Value.ParentId)) {
                requireId(block, "parentId()");
            }
            if (block.matchOn.length > 0 && !block.keyed) {
                throw new Mistake(
                        "matchOn needs " + table.name() + " to have a primary key, by which to find the row again.");
            }
            if (IntStream.of(block.elementKey)
                    .anyMatch(i -> i == block.generated || fields.get(i).once())) {
                throw new Mistake("a key of children must be the same in every run. Name columns that set fills.");
            }
            return block;
        });
    }

    private List<Field> fields(TableMapping mapping, Table table, String slot, int level, boolean hasParent) {
        List<Field> fields = new ArrayList<>();
        for (TableMapping.Assignment assignment : mapping.assignments()) {
            fields.add(assignment.origin().within(() -> {
                Column column = table.column(assignment.column());
                if (fields.stream().anyMatch(field -> field.column().equals(column))) {
                    throw new Mistake(table.name() + "." + column.name() + " is set twice. Remove one of the two.");
                }
                if (assignment.value() instanceof Value.ParentId && !hasParent) {
                    throw new Mistake(
                            "parentId() belongs in a child or children block that is written after its parent.");
                }
                return field(assignment, mapping, table.name(), column, slot, level);
            }));
        }
        return List.copyOf(fields);
    }

    private Field field(
            TableMapping.Assignment assignment,
            TableMapping mapping,
            String table,
            Column column,
            String slot,
            int level) {
        Value value = assignment.value();
        int source = value instanceof Value.Column named ? locate(named, level) : -1;
        if (value instanceof Value.Reference reference) {
            Stream.concat(reference.key().stream(), Stream.ofNullable(reference.by()))
                    .filter(Value.Column.class::isInstance)
                    .forEach(part -> locate((Value.Column) part, level));
        }
        List<String> names =
                value instanceof Value.Column named ? List.of(column.name(), named.name()) : List.of(column.name());
        List<Repair> repairs = Stream.concat(mapping.repairs().stream(), migration.repairs().stream())
                .filter(repair -> names.stream().map(Names::fold).anyMatch(Names.fold(repair.column())::equals))
                .toList();
        usedRepairs.addAll(repairs);
        Block part = value instanceof Value.Part held
                ? requireId(block(held.mapping(), slot + "." + column.name(), level, false), "set … child")
                : null;
        boolean latin1 = source >= 0
                && source < legacyColumns.size()
                && legacyColumns.get(source).type() instanceof TextType text
                && text.latin1();
        return new Field(
                column,
                table + "." + column.name(),
                value,
                assignment.once(),
                source,
                repairs,
                value instanceof Value.Lookup lookup ? lookup(lookup, level, assignment.origin()) : null,
                part,
                latin1,
                assignment.origin());
    }

    private Field.Lookup lookup(Value.Lookup lookup, int level, Origin origin) {
        Map<String, Value> values = new LinkedHashMap<>(lookup.by());
        values.putAll(Objects.requireNonNullElse(lookup.create(), Map.of()));
        List<TableMapping.Assignment> assignments = new ArrayList<>();
        values.forEach((column, value) -> {
            if (value instanceof Value.Lookup || value instanceof Value.Part || value instanceof Value.ParentId) {
                throw new Mistake(
                        "a lookup takes columns, constants, closures and idOf, and '" + column + "' is none of them.");
            }
            assignments.add(new TableMapping.Assignment(column, value, false, origin));
        });
        TableMapping mapping = TableMapping.of(lookup.table(), assignments, origin);
        Table table = table(mapping, lookup.create() != null);
        Block block = new Block(mapping, "lookup", table, fields(mapping, table, "lookup", level, false), List.of());
        // Where nothing is inserted, the key need not be one that can be generated.
        boolean onlyRead = lookup.create() == null && table.primaryKey().size() == 1;
        return new Field.Lookup(
                onlyRead ? block : requireId(block, "lookup"),
                lookup.by().size(),
                lookup.create() != null,
                lookup.onMissing());
    }
    /** The column's position, if it belongs to the legacy row and this block reads that row itself. */
    private int locate(Value.Column column, int level) {
        if (column.up() > level) {
            throw new Mistake("parent('" + column.name() + "') belongs inside a children block. Use column here.");
        }
        int position = column.up() == level ? heading.indexOf(column.name()) : -1;
        return level == 0 ? position : -1;
    }

    private Table table(TableMapping mapping, boolean written) {
        Relation.Named name = mapping.table();
        if (!name.database().equals(migration.targetDatabase())) {
            throw new Mistake("%s is in '%s', but a migration writes to one database, here '%s'. Split it in two."
                    .formatted(name.name(), name.database(), migration.targetDatabase()));
        }
        List<String> columns = mapping.assignments().stream()
                .map(TableMapping.Assignment::column)
                .toList();
        Table table = Objects.requireNonNullElseGet(
                written && migration.policy().statement() == null ? target.fit(name, columns) : null,
                () -> describe.apply(name));
        if (written && table.is(Table.Trait.DERIVED)) {
            throw new Mistake(table.name() + " is a view. Write to the table behind it.");
        }
        if (written && table.is(Table.Trait.NO_TRANSACTIONS)) {
            throw new Mistake(
                    table.name() + " has no transactions, so a crash could leave half a row. Convert it to InnoDB.");
        }
        return table;
    }

    private static Block requireId(Block block, String word) {
        if (block.id < 0) {
            throw new Mistake(
                    word + " needs " + block.table.name() + " to have a key of one column, generated or set.");
        }
        return block;
    }

    private void requireUsed(List<Repair> repairs) {
        for (Repair repair : repairs) {
            if (!usedRepairs.contains(repair)) {
                throw repair.origin()
                        .mistake("repair names '%s', which no keep or set here fills or copies."
                                .formatted(repair.column()));
            }
        }
    }
}
