package decant.run.read;

import decant.store.Column;
import decant.value.BytesType;
import decant.value.DecimalType;
import decant.value.DynamicType;
import decant.value.EnumType;
import decant.value.FieldType;
import decant.value.IntegerType;
import decant.value.Key;
import decant.value.Mistake;
import decant.value.TextType;
import decant.value.Texts;
import decant.value.Type;
import decant.value.Types;
import decant.value.UuidType;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Legacy keys as users and other rows give them. */
public final class Keys {
    private Keys() {}

    public static String show(String table, List<String> columns, Key key) {
        List<@Nullable Object> values = key.values();
        if (columns.isEmpty()) {
            return table + "[row " + Texts.show(values.get(0)).substring(0, 8)
                    + (values.size() > 1 ? ", copy " + values.get(1) : "") + "]";
        }
        StringJoiner shown = new StringJoiner(", ", table + "[", "]");
        for (int i = 0; i < values.size(); i++) {
            shown.add((i < columns.size() ? columns.get(i) + "=" : "copy ") + Texts.show(values.get(i)));
        }
        return shown.toString();
    }

    /** A letter for each column of a key, which says how to read a value that refers to it. */
    public static String kinds(List<Column> key) {
        return key.stream().map(Column::type).map(Keys::kind).collect(Collectors.joining());
    }

    /** The key that the values refer to: '12' finds 12. */
    public static Key referring(String kinds, @Nullable Object[] values) {
        if (values.length == 1 && values[0] instanceof Long && kinds.equals("n")) {
            return Key.of(values);
        }
        @Nullable Object[] typed = new Object[values.length];
        for (int i = 0; i < typed.length; i++) {
            typed[i] = switch (kinds.charAt(i)) {
                case 'n' -> Types.DECIMAL.normalize(values[i]);
                case 't' -> Types.TEXT.normalize(values[i]);
                case 'f' -> FieldType.ANY.normalize(values[i]);
                case 'u' -> Types.UUID.normalize(values[i]);
                default -> values[i];
            };
        }
        return Key.of(typed);
    }

    /** A key that a user gives: a value, or for a composite key a list or text with commas between the parts. */
    static Key given(Feed feed, @Nullable Object given) {
        List<Column> columns = feed.select.key();
        String table = feed.select.table().name();
        List<?> parts = parts(feed, given);
        @Nullable Object[] values = new Object[parts.size()];
        for (int i = 0; i < values.length; i++) {
            Object part = parts.get(i);
            Type type = columns.get(i).type();
            if (type instanceof BytesType && part instanceof String text && text.matches("0x(\\p{XDigit}{2})*")) {
                part = HexFormat.of().parseHex(text.substring(2));
            } else if (type instanceof DynamicType
                    && part instanceof String text
                    && text.matches("-?[1-9]\\d{0,17}|0")) {
                part = Long.valueOf(text);
            }
            values[i] = type.normalize(part);
            if (type instanceof IntegerType && values[i] != null && !(values[i] instanceof Number)) {
                throw new Mistake("%s.%s is a number, and the key '%s' is not."
                        .formatted(table, columns.get(i).name(), Texts.show(part)));
            }
        }
        return Key.of(values);
    }

    /** The keys that a user may mean by one. There can be several in a collection, where 7 and '7' are both ids. */
    public static List<Key> meant(Feed feed, @Nullable Object given) {
        if (!feed.hasDocuments()) {
            return List.of(given(feed, given));
        }
        List<Key> keys = List.of(Key.EMPTY);
        for (Object part : parts(feed, given)) {
            List<@Nullable Object> readings =
                    part == null ? Collections.singletonList(null) : feed.source.readings(part);
            keys = keys.stream()
                    .flatMap(start -> readings.stream().map(reading -> start.then(Key.of(reading))))
                    .toList();
        }
        return keys;
    }

    private static List<?> parts(Feed feed, @Nullable Object given) {
        List<Column> columns = feed.select.key();
        String table = feed.select.table().name();
        if (columns.isEmpty()) {
            throw new Mistake(table + " has no key to choose rows by. Name one: from …, key: 'Id'.");
        }
        List<?> parts = given instanceof List<?> list
                ? list
                : columns.size() > 1 && given instanceof CharSequence text
                        ? List.of(text.toString().split(",", -1))
                        : Collections.singletonList(given);
        if (parts.size() != columns.size()) {
            throw new Mistake("a key of %s has %d part(s), %s, and one with %d was given."
                    .formatted(table, columns.size(), String.join(",", Column.names(columns)), parts.size()));
        }
        return parts;
    }

    private static String kind(Type type) {
        if (type instanceof FieldType) {
            return "f";
        }
        if (type instanceof IntegerType || type instanceof DecimalType) {
            return "n";
        }
        return type instanceof TextType || type instanceof EnumType ? "t" : type instanceof UuidType ? "u" : "*";
    }
}
