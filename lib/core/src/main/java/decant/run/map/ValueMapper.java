package decant.run.map;

import decant.mapping.Repair;
import decant.mapping.Value;
import decant.run.ledger.Books;
import decant.run.ledger.Links;
import decant.run.plan.Field;
import decant.run.plan.Plan;
import decant.run.read.Keys;
import decant.value.BadValue;
import decant.value.Conversion;
import decant.value.Key;
import decant.value.Malformed;
import decant.value.Mistake;
import decant.value.Row;
import decant.value.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out one column of a new row: reads or computes it, and converts or repairs it. Not thread-safe. */
final class ValueMapper {
    private final Books books;
    private final Conversion conversion;
    private final @Nullable List<String> steps;
    private List<String> counted = List.of();

    ValueMapper(Plan plan, Books books, @Nullable List<String> steps) {
        this.books = books;
        this.steps = steps;
        this.conversion = new Conversion(plan.feed.source.zone(), plan.target.zone(), this::count);
    }

    void startRow() {
        counted = List.of();
    }

    /** The repairs and the like that the row has had. */
    List<String> counted() {
        return counted;
    }

    @Nullable
    Object value(Field field, Row row, Piece piece) {
        Object value;
        if (field.isLink()) {
            value = notNull(field, Rejection.guarded(field.label(), field.origin(), () -> link(field, row, piece)));
        } else {
            try {
                Object raw = read(field, row);
                if (field.suspectLatin1() && raw instanceof String text && Texts.looksLikeUtf8(text)) {
                    count("warning: " + field.label()
                            + " looks like UTF-8 stored as latin1; read it with it.text(column, 'UTF-8')");
                }
                value = field.column().convert(raw, conversion);
            } catch (BadValue bad) {
                value = repair(field, bad);
            } catch (Exception | AssertionError | StackOverflowError thrown) {
                throw Rejection.failure(field.label(), field.origin(), thrown);
            }
        }
        if (steps != null) {
            steps.add(field.label() + " = " + Texts.show(value));
        }
        return value;
    }

    private static @Nullable Object read(Field field, Row row) throws Exception {
        if (field.source() >= 0) {
            return row.meant(field.source(), field.column().type());
        }
        if (field.value() instanceof Value.Column column) {
            Row owner = column.up() == 0 ? row : row.parent();
            return owner.meant(column.name(), field.column().type());
        }
        return evaluate(field.value(), row);
    }

    private @Nullable Object repair(Field field, BadValue first) {
        BadValue bad = first;
        for (Repair repair : field.repairs()) {
            Object raw = first.raw() instanceof Malformed malformed ? malformed.bytes() : first.raw();
            Object mended = Rejection.guarded(
                    field.label(), repair.origin(), () -> repair.mend().apply(raw));
            try {
                Object value = repair.origin()
                        .within(() -> Optional.ofNullable(field.column().convert(mended, conversion)))
                        .orElse(null);
                count("repaired: " + repair.name());
                return value;
            } catch (BadValue still) {
                bad = new BadValue(
                        first.reason() + ", and after repair '" + repair.name() + "' " + still.reason(), first.raw());
            }
        }
        throw new Rejection(Rejection.note(field.label(), bad));
    }

    private @Nullable Object link(Field field, Row row, Piece piece) throws Exception {
        Field.Lookup lookup = field.lookup();
        if (lookup != null) {
            Piece sought = new Piece(lookup.block(), null, Key.EMPTY);
            for (int i = 0; i < lookup.block().fields.size(); i++) {
                Field inner = lookup.block().fields.get(i);
                if (i < lookup.matched() && !inner.isLink() && evaluate(inner.value(), row) == null) {
                    return null;
                }
                sought.values[i] = value(inner, row, sought);
                if (i < lookup.matched() && sought.values[i] == null) {
                    return null;
                }
            }
            return new Sought(field, lookup, sought);
        }
        return field.value() instanceof Value.Reference reference ? wanted(field, reference, row) : piece.parent;
    }

    private @Nullable Wanted wanted(Field field, Value.Reference reference, Row row) throws Exception {
        @Nullable Object[] key = new Object[reference.key().size()];
        for (int i = 0; i < key.length; i++) {
            key[i] = evaluate(reference.key().get(i), row);
        }
        if (key[0] instanceof List<?> parts) {
            key = parts.toArray();
        }
        for (Object part : key) {
            if (part == null) {
                return null;
            }
        }
        Object type = reference.by() == null ? "" : evaluate(reference.by(), row);
        String migration = type == null ? null : reference.migrations().get(Texts.of(type));
        if (migration == null) {
            if (reference.onMissing() == Value.OnMissing.REJECT) {
                throw new BadValue(
                        "is none of the types "
                                + String.join(", ", reference.migrations().keySet()),
                        type);
            }
            return new Wanted(field, "", Key.of(key));
        }
        Links.Referent referent = books.links.referent(migration);
        if (referent != null && key.length != referent.keyKinds().length()) {
            throw new Mistake("the key of '%s' has %d part(s), and idOf gives %d."
                    .formatted(migration, referent.keyKinds().length(), key.length));
        }
        return new Wanted(field, migration, referent == null ? Key.of(key) : Keys.referring(referent.keyKinds(), key));
    }

    private static @Nullable Object evaluate(Value value, Row row) throws Exception {
        if (value instanceof Value.Column column) {
            return (column.up() == 0 ? row : row.parent()).raw(column.name());
        }
        Object result = value instanceof Value.Computed computed
                ? computed.function().apply(row)
                : ((Value.Constant) value).value();
        if (result instanceof Value) {
            throw new Mistake(
                    "a closure gave a script word instead of a value. Write idOf, lookup and column outside closures.");
        }
        return result;
    }

    static @Nullable Object notNull(Field field, @Nullable Object link) {
        if (link == null && !field.column().nullable()) {
            throw new Rejection(Rejection.note(field.label(), BadValue.missing()));
        }
        return link;
    }

    private void count(String note) {
        if (counted.isEmpty()) {
            counted = new ArrayList<>(2);
        }
        counted.add(note);
    }
}
