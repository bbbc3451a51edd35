package decant.run.write;

import static java.util.Objects.requireNonNull;

import decant.run.ledger.Books;
import decant.run.ledger.Entry;
import decant.run.map.Draft;
import decant.run.map.Item;
import decant.run.map.Piece;
import decant.run.map.Sought;
import decant.run.map.Wanted;
import decant.run.plan.Block;
import decant.run.plan.Field;
import decant.store.Column;
import decant.store.Contention;
import decant.store.Insert;
import decant.store.Select;
import decant.store.Transaction;
import decant.value.Fingerprint;
import decant.value.Key;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the rows that a batch's {@code lookup} words mean, and makes those that may be made. */
final class Lookups {
    /** Stands for the id where several rows match. */
    static final Object AMBIGUOUS = new Object();

    private static final Pattern IGNORED_BY_COLLATIONS = Pattern.compile("[\\p{M}\\s]");

    private final Books books;
    private final Transaction transaction;
    private final Map<Field.Lookup, Map<Key, Object>> found = new HashMap<>();

    Lookups(Books books, Transaction transaction, List<Item> items) {
        this.books = books;
        this.transaction = transaction;
        Map<Field.Lookup, Set<Key>> keys = new HashMap<>();
        for (Item item : items) {
            for (Piece piece : item.plan.lookups.isEmpty() ? List.<Piece>of() : item.mapped.pieces()) {
                for (int position : piece.block.links) {
                    if (piece.values[position] instanceof Sought sought && missingParent(sought) == null) {
                        keys.computeIfAbsent(sought.lookup(), lookup -> new HashSet<>())
                                .add(keyOf(sought));
                    }
                }
            }
        }
        keys.forEach(this::find);
    }

    /** An {@code idOf} among its values that has no id; null if there is none. */
    static @Nullable Wanted missingParent(Sought sought) {
        return Stream.of(sought.piece().values)
                .filter(value -> value instanceof Wanted wanted && wanted.id == null)
                .map(Wanted.class::cast)
                .findFirst()
                .orElse(null);
    }

    @Nullable
    Object idOf(Sought sought) {
        return found.getOrDefault(sought.lookup(), Map.of()).get(keyOf(sought));
    }

    /**
     * Makes the rows that the drafts still seek, and puts their ids in.
     *
     * @param alone whether no earlier batch can still be making the same rows
     */
    void create(List<Draft> drafts, boolean alone) {
        Map<Field.Lookup, Map<Key, Sought>> missing = new LinkedHashMap<>();
        forEachSought(drafts, (draft, position) -> {
            Sought sought = (Sought) requireNonNull(draft.row[position]);
            missing.computeIfAbsent(sought.lookup(), lookup -> new LinkedHashMap<>())
                    .putIfAbsent(keyOf(sought), sought);
        });
        if (!missing.isEmpty() && !alone) {
            throw new Contention("a lookup row must be made in its batch's turn", null);
        }
        missing.forEach(this::create);
        forEachSought(
                drafts,
                (draft, position) -> draft.row[position] =
                        draft.fitted(position, requireNonNull(idOf((Sought) requireNonNull(draft.row[position])))));
    }

    /** In waves, because only the target knows whether 'Tools' and 'tools' are one row. */
    private void create(Field.Lookup lookup, Map<Key, Sought> missing) {
        Block block = lookup.block();
        int account = books.account(Books.lookupAccount(block.table.name()));
        transaction.ledger().seize(account);
        while (true) {
            Map<Key, Object> ids = find(lookup, missing.keySet());
            missing.keySet().removeAll(ids.keySet());
            if (missing.isEmpty()) {
                return;
            }
            Map<String, Key> wave = new LinkedHashMap<>();
            missing.keySet().forEach(key -> wave.putIfAbsent(loosely(key), key));
            List<@Nullable Object[]> rows = wave.values().stream()
                    .map(key -> rowOf(requireNonNull(missing.remove(key))))
                    .toList();
            transaction.insert(List.of(new Insert(block.table, block.columns, rows, block.generated)));
            Map<Key, byte[]> entries = new HashMap<>();
            Iterator<Key> keys = wave.values().iterator();
            for (Object[] row : rows) {
                long fingerprint = Fingerprint.of(row, block.compared);
                Key key = Key.at(row, block.key);
                entries.put(
                        key,
                        Entry.of(List.of(Entry.Part.root(block.shape, key, fingerprint)))
                                .encode());
                ids.put(keys.next(), requireNonNull(row[block.id]));
            }
            transaction.ledger().entries(account).remove(entries.keySet());
            transaction.ledger().entries(account).add(entries);
        }
    }

    private Map<Key, Object> find(Field.Lookup lookup, Set<Key> keys) {
        Map<Key, Object> ids = found.computeIfAbsent(lookup, absent -> new HashMap<>());
        List<Column> columns = Stream.concat(Stream.of(lookup.id()), lookup.by().stream())
                .distinct()
                .toList();
        transaction.matching(
                Select.of(lookup.block().table, columns, List.of()),
                lookup.by(),
                keys,
                false,
                (key, row) -> ids.merge(
                        key,
                        requireNonNull(lookup.id().type().normalize(row[0])),
                        (one, other) -> one.equals(other) ? one : AMBIGUOUS));
        return ids;
    }

    private static void forEachSought(List<Draft> drafts, BiConsumer<Draft, Integer> each) {
        for (Draft draft : drafts) {
            for (int position : draft.block.links) {
                if (draft.row[position] instanceof Sought) {
                    each.accept(draft, position);
                }
            }
        }
    }

    private static String loosely(Key key) {
        String plain = java.text.Normalizer.normalize(key.toString(), java.text.Normalizer.Form.NFKD);
        return IGNORED_BY_COLLATIONS.matcher(plain).replaceAll("").toUpperCase(Locale.ROOT);
    }

    private static Key keyOf(Sought sought) {
        return Key.of(Arrays.copyOf(rowOf(sought), sought.lookup().matched()));
    }

    private static @Nullable Object[] rowOf(Sought sought) {
        Piece piece = sought.piece();
        @Nullable Object[] row = piece.values.clone();
        for (int position : piece.block.links) {
            if (row[position] instanceof Wanted wanted) {
                row[position] = piece.block.columns.get(position).type().normalize(wanted.id);
            }
        }
        return row;
    }
}
