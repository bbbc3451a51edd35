package decant.run.map;

import decant.artifact.RowScope;
import decant.mapping.RowFunction;
import decant.mapping.Rule;
import decant.run.ledger.Books;
import decant.run.plan.Block;
import decant.run.plan.Plan;
import decant.value.BadValue;
import decant.value.Key;
import decant.value.Row;
import decant.value.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a script's rules and assignments over legacy rows, one at a time. Not thread-safe. */
final class RowMapper {
    private static final int MOST_PIECES = 1_000_000;

    private final Plan plan;
    private final Books books;
    private final ValueMapper values;
    private final @Nullable List<String> steps;

    private List<Piece> pieces = List.of();

    /** @param steps is told each step, if given */
    RowMapper(Plan plan, Books books, @Nullable List<String> steps) {
        this.plan = plan;
        this.books = books;
        this.steps = steps;
        this.values = new ValueMapper(plan, books, steps);
    }

    @SuppressWarnings("try") // The scope is only ever closed.
    Mapped map(Key key, Row row) {
        values.startRow();
        pieces = new ArrayList<>(plan.blocks.size());
        try (RowScope scope = RowScope.open(books.isWriting())) {
            for (Rule skip : plan.migration.skips()) {
                if (holds("skip", skip, row)) {
                    return Mapped.skipped(key, skip.name(), null);
                }
            }
            require(plan.migration.requirements(), row, "");
            for (Block root : plan.roots) {
                piece(root, row, null, Key.EMPTY);
            }
        } catch (Rejection rejection) {
            return Mapped.rejected(key, rejection.note);
        }
        return pieces.isEmpty()
                ? Mapped.skipped(key, "no when holds", null)
                : new Mapped(key, Mapped.Kind.ROWS, pieces, null, values.counted(), null, List.of());
    }

    private @Nullable Piece piece(Block block, Row row, @Nullable Piece parent, Key path) {
        for (Rule condition : block.mapping.conditions()) {
            if (!holds(block.table.name(), condition, row)) {
                return null;
            }
        }
        Piece piece = new Piece(block, parent, path);
        for (int i = 0; i < block.fields.size(); i++) {
            if (block.fields.get(i).part() == null) {
                piece.values[i] = values.value(block.fields.get(i), row, piece);
            }
        }
        if (block.elementKey.length > 0) {
            piece.path = (parent == null ? Key.EMPTY : parent.path).then(elementKey(piece));
        }
        for (int i : block.links) {
            Block part = block.fields.get(i).part();
            if (part != null) {
                piece.values[i] = ValueMapper.notNull(block.fields.get(i), piece(part, row, piece, piece.path));
            }
        }
        if (!block.mapping.requirements().isEmpty()) {
            require(block.mapping.requirements(), new Row(block.heading, piece.values), block.table.name());
        }
        if (!plan.direct) {
            piece.hash();
        }
        piece.index = pieces.size();
        pieces.add(piece);
        for (Block child : block.children) {
            if (child.mapping.elements() == null) {
                piece(child, row, piece, piece.path);
            } else {
                elements(child, child.mapping.elements(), row, piece);
            }
        }
        return piece;
    }

    private void elements(Block block, RowFunction function, Row row, Piece parent) {
        String table = block.table.name();
        Set<Key> paths = new HashSet<>();
        BiConsumer<Object, @Nullable Object> each = (index, element) -> {
            Piece piece = piece(block, row.nested(index, element), parent, parent.path.then(Key.of(index)));
            if (piece != null && !paths.add(piece.path)) {
                String shown = block.elementKey.length > 0 ? elementKey(piece).toString() : Texts.show(index);
                throw new Rejection(Rejection.note(
                        table,
                        shown,
                        "has two children with one key",
                        "two rows for " + table + " have the key " + shown + "."));
            }
            if (pieces.size() > MOST_PIECES) {
                String reason = "gives more than " + MOST_PIECES + " rows";
                throw new Rejection(
                        Rejection.note(table, null, reason, reason + ". Give them a migration of their own."));
            }
        };
        // Iterating can run a script's code too.
        Rejection.guarded(table, block.mapping.origin(), () -> {
            Object elements = function.apply(row);
            if (elements instanceof Map<?, ?> map) {
                map.forEach((key, element) -> each.accept(key instanceof Number ? key : String.valueOf(key), element));
            } else if (elements instanceof Iterable<?> || elements instanceof Object[]) {
                long index = 0;
                for (Object element :
                        elements instanceof Object[] array ? Arrays.asList(array) : (Iterable<?>) elements) {
                    each.accept(index++, element);
                }
            } else if (elements != null) {
                throw new BadValue("is neither a list nor a map", elements);
            }
            return null;
        });
    }

    private static Key elementKey(Piece piece) {
        Key key = Key.EMPTY;
        for (int position : piece.block.elementKey) {
            key = key.then(stable(piece.values[position]));
        }
        return key;
    }

    /** What stands for a value in every run, even before its id is known. */
    private static Key stable(@Nullable Object value) {
        if (value instanceof Wanted wanted) {
            return Key.of(wanted.migration).then(wanted.key);
        }
        if (value instanceof Sought sought) {
            return Stream.of(sought.piece().values)
                    .limit(sought.lookup().matched())
                    .map(RowMapper::stable)
                    .reduce(Key.EMPTY, Key::then);
        }
        return Key.of(value instanceof Piece ? null : value);
    }

    private void require(List<Rule> rules, Row row, String table) {
        List<String> failed = List.of();
        String trouble = "";
        for (Rule rule : rules) {
            try {
                if (holds("require", rule, row)) {
                    continue;
                }
            } catch (Rejection thrown) {
                trouble += " " + thrown.note.detail();
            }
            failed = Stream.concat(failed.stream(), Stream.of(rule.name())).toList();
        }
        if (!failed.isEmpty()) {
            throw new Rejection(Rejection.note(table, failed, trouble));
        }
    }

    private boolean holds(String word, Rule rule, Row row) {
        boolean holds;
        try {
            holds = rule.test().test(row);
        } catch (Exception | AssertionError | StackOverflowError thrown) {
            throw Rejection.failure("", rule.origin(), thrown);
        }
        if (steps != null) {
            steps.add(word + " '" + rule.name() + "': " + (holds ? "yes" : "no"));
        }
        return holds;
    }
}
