package decant.run.plan;

import decant.mapping.TableMapping;
import decant.store.Column;
import decant.store.Table;
import decant.value.Heading;
import decant.value.Mistake;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An {@code into}, {@code child} or {@code children} block, resolved against its table. */
public final class Block {
    public final TableMapping mapping;
    public final Table table;
    public final List<Field> fields;

    /** The fields' columns, and then the generated one. A row has a value for each. */
    public final List<Column> columns;

    /** The position of the key column that the target fills in, or -1. */
    public final int generated;

    /** The position of the column that other rows refer to, or -1. */
    public final int id;

    public final boolean keyed;
    public final int[] key;
    public final int[] compared;
    public final int[] links;
    public final int[] elementKey;
    public final int[] matchOn;
    public final Shape shape;
    public final Heading heading;
    public final List<Block> children;

    /** Whether the target may store something other than it is given. */
    public final boolean readsBack;

    Block(TableMapping mapping, String slot, Table table, List<Field> fields, List<Block> children) {
        this.mapping = mapping;
        this.table = table;
        this.fields = fields;
        this.children = children;
        List<Column> assigned = fields.stream().map(Field::column).toList();
        List<Column> keyColumns = chooseKey(table, assigned);
        this.columns =
                Stream.concat(assigned.stream(), keyColumns.stream()).distinct().toList();
        this.generated = columns.size() > assigned.size() ? assigned.size() : -1;
        this.keyed = !keyColumns.isEmpty();
        this.compared = IntStream.range(0, fields.size())
                .filter(i -> !fields.get(i).once())
                .toArray();
        this.links = IntStream.range(0, fields.size())
                .filter(i -> fields.get(i).isLink())
                .toArray();
        this.key = keyed ? positions(keyColumns) : compared;
        this.id = keyColumns.size() == 1 || generated >= 0 ? key[0] : -1;
        this.elementKey = positions(table.columns(mapping.key()));
        this.matchOn = positions(table.columns(mapping.matchOn()));
        this.shape = Shape.of(slot, table.name(), Column.names(columnsAt(key)), Column.names(columnsAt(compared)));
        this.heading = Heading.of("the new row of " + table.name(), Column.names(assigned));
        this.readsBack = keyed
                && (table.is(Table.Trait.TRIGGERS)
                        || assigned.stream().anyMatch(column -> column.type().respelled()));
    }

    public List<Column> columnsAt(int[] positions) {
        return IntStream.of(positions).mapToObj(columns::get).toList();
    }

    /** This block and all within it, each after those whose ids it holds. */
    Stream<Block> inWritingOrder() {
        Stream<Block> parts =
                fields.stream().map(Field::part).filter(Objects::nonNull).flatMap(Block::inWritingOrder);
        return Stream.of(parts, Stream.of(this), children.stream().flatMap(Block::inWritingOrder))
                .flatMap(blocks -> blocks);
    }

    private int[] positions(List<Column> wanted) {
        for (Column column : wanted) {
            if (!columns.contains(column)) {
                throw new Mistake(
                        table.name() + "." + column.name() + " is named in key or matchOn, but is not set. Set it.");
            }
        }
        return wanted.stream().mapToInt(columns::indexOf).toArray();
    }

    /** The first key whose values can be known: at most one is left to the target, and that one comes first. */
    private static List<Column> chooseKey(Table table, List<Column> assigned) {
        for (List<Column> key : table.keys()) {
            List<Column> open =
                    key.stream().filter(column -> !assigned.contains(column)).toList();
            Set<Column.Fill> generating = EnumSet.of(Column.Fill.SERIAL, Column.Fill.DEFAULT);
            if (open.isEmpty()
                    || (open.size() == 1 && generating.contains(open.get(0).fill()))) {
                return Stream.concat(open.stream(), key.stream()).distinct().toList();
            }
        }
        return List.of();
    }
}
