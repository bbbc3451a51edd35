package decant.run.write;

import static java.util.Objects.requireNonNull;

import decant.run.ledger.Books;
import decant.run.ledger.Entry;
import decant.run.ledger.Links;
import decant.run.ledger.TargetRows;
import decant.run.map.Rejection;
import decant.run.work.Graph;
import decant.store.Column;
import decant.store.Delete;
import decant.store.Ledger;
import decant.store.Refused;
import decant.store.Select;
import decant.store.Table;
import decant.store.Transaction;
import decant.value.DecantException;
import decant.value.Key;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Deletes rows that migrations created, and never one that another row refers to: no delete of ours cascades. */
public final class Remover<T> {
    private final Books books;
    private final Transaction transaction;
    private final Map<T, List<Entry.Part>> doomed;

    /** For each table, the owner of each doomed row by its key. */
    private final Map<Place, Map<Key, T>> owners = new LinkedHashMap<>();

    private record Place(Table table, List<Column> key) {}

    /** The doomed rows exist and are locked. An owner's rows go together or not at all. */
    public Remover(Books books, Transaction transaction, Map<T, List<Entry.Part>> doomed) {
        this.books = books;
        this.transaction = transaction;
        this.doomed = doomed;
    }

    /** As {@link #remove()}, where a refusal is no one row's fault and stops the work. The advice ends its message. */
    public Map<T, String> removeOrStop(String advice) {
        try {
            return remove();
        } catch (Refused refused) {
            String tables = owners.keySet().stream()
                    .map(place -> place.table().name())
                    .distinct()
                    .collect(Collectors.joining(" or "));
            throw new DecantException(
                    "%s refuses a delete: %s. %s".formatted(tables, refused.reason(), advice), refused);
        }
    }

    /** Deletes what it can, and gives for each owner that had to stay the table that refers to it. */
    public Map<T, String> remove() {
        Map<Integer, Place> places = new HashMap<>();
        Function<Entry.Part, Place> placeOf = part -> places.computeIfAbsent(part.shape(), shape -> {
            Select select = requireNonNull(new TargetRows(books, transaction).layout(shape))
                    .select();
            return new Place(select.table(), select.key());
        });
        Map<Integer, Map<Key, T>> ownersByShape = new HashMap<>();
        doomed.forEach((owner, parts) -> parts.forEach(part -> ownersByShape
                .computeIfAbsent(
                        part.shape(), shape -> owners.computeIfAbsent(placeOf.apply(part), place -> new HashMap<>()))
                .put(part.key(), owner)));
        Map<T, String> blocked = blocked();
        Map<Integer, List<Key>> keys = new HashMap<>();
        doomed.forEach((owner, parts) -> {
            if (!blocked.containsKey(owner)) {
                parts.forEach(part -> keys.computeIfAbsent(part.shape(), shape -> new ArrayList<>())
                        .add(part.key()));
            }
        });
        List<Delete> deletes = new ArrayList<>();
        keys.forEach((shape, alike) -> {
            Place place = requireNonNull(places.get(shape));
            deletes.add(new Delete(place.table(), place.key(), alike));
        });
        // Children first, so that a rule of RESTRICT or CASCADE has nothing left to act on.
        List<Delete> ordered = Graph.components(
                        IntStream.range(0, deletes.size()).boxed().toList(),
                        i -> IntStream.range(0, deletes.size())
                                .filter(j -> deletes.get(j).table().foreignKeys().stream()
                                        .anyMatch(key -> key.parent()
                                                .equals(deletes.get(i).table().name())))
                                .boxed()
                                .toList())
                .stream()
                .flatMap(List::stream)
                .map(deletes::get)
                .toList();
        transaction.delete(ordered);
        return blocked;
    }

    private Map<T, String> blocked() {
        Map<T, String> blocked = new HashMap<>();
        Map<T, Set<T>> refersTo = new HashMap<>();
        owners.forEach((place, byKey) -> books.links
                .referrers(place.table())
                .forEach(reference -> referring(place, byKey, reference, (owner, referrer) -> {
                    if (referrer == null) {
                        blocked.putIfAbsent(owner, reference.table().name());
                    } else if (!referrer.equals(owner)) {
                        refersTo.computeIfAbsent(referrer, absent -> new HashSet<>())
                                .add(owner);
                    }
                })));
        Deque<T> staying = new ArrayDeque<>(blocked.keySet());
        while (!staying.isEmpty()) {
            T stays = staying.pop();
            for (T parent : refersTo.getOrDefault(stays, Set.of())) {
                if (blocked.putIfAbsent(parent, requireNonNull(blocked.get(stays))) == null) {
                    staying.push(parent);
                }
            }
        }
        return blocked;
    }

    /** Gives for each referring row the owner of the row that it refers to, and its own owner if it is doomed too. */
    private void referring(Place place, Map<Key, T> byKey, Links.Referrer reference, BiConsumer<T, @Nullable T> each) {
        List<Column> referred = place.table().columns(reference.referred());
        Table joined = reference.enforced()
                ? transaction.joined(reference.table(), reference.columns(), place.table(), referred)
                : null;
        Table table = joined == null ? reference.table() : joined;
        int width = table.columns().size();
        List<Column> by =
                joined == null ? reference.columns() : joined.columns().subList(width - referred.size(), width);
        Map<Key, T> byValue = new HashMap<>();
        BiConsumer<List<@Nullable Object>, T> offer = (values, owner) -> {
            if (values.stream().noneMatch(Objects::isNull)) {
                byValue.put(
                        Key.of(IntStream.range(0, by.size())
                                .mapToObj(i -> by.get(i).type().normalize(values.get(i)))
                                .toArray()),
                        owner);
            }
        };
        if (referred.equals(place.key())) {
            byKey.forEach((key, owner) -> offer.accept(key.values(), owner));
        } else {
            transaction.matching(
                    Select.of(place.table(), referred, List.of()),
                    place.key(),
                    byKey.keySet(),
                    false,
                    (key, row) -> offer.accept(Arrays.asList(row), requireNonNull(byKey.get(key))));
        }
        List<Place> ours = owners.keySet().stream()
                .filter(other -> other.table().name().equals(table.name()))
                .toList();
        List<Column> columns = Stream.concat(by.stream(), ours.stream().flatMap(other -> other.key().stream()))
                .distinct()
                .toList();
        List<TargetRows.Layout> layouts = ours.stream()
                .map(other -> new TargetRows.Layout(Select.of(table, columns, other.key()), 0, true))
                .toList();
        List<Map<Key, T>> theirOwners =
                ours.stream().map(other -> requireNonNull(owners.get(other))).toList();
        transaction.matching(Select.of(table, columns, List.of()), by, byValue.keySet(), false, (value, row) -> {
            T referrer = null;
            for (int i = 0; i < ours.size() && referrer == null; i++) {
                referrer = theirOwners.get(i).get(layouts.get(i).key(row));
            }
            each.accept(requireNonNull(byValue.get(value)), referrer);
        });
    }

    public static Ledger.Note stillNeeded(String table) {
        String reason = "cannot be removed while rows of " + table + " refer to it";
        return Rejection.note("", null, reason, reason + ". Remove or re-point those first.")
                .as(Ledger.Note.Kind.REFUSED, 0);
    }
}
