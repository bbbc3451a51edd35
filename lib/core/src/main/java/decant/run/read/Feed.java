package decant.run.read;

import static java.util.Objects.requireNonNull;

import decant.mapping.Distinct;
import decant.mapping.Include;
import decant.mapping.Migration;
import decant.mapping.Relation;
import decant.mapping.Since;
import decant.store.Column;
import decant.store.Cursor;
import decant.store.KeyRange;
import decant.store.Select;
import decant.store.Sequential;
import decant.store.Source;
import decant.store.Table;
import decant.value.Document;
import decant.value.Heading;
import decant.value.Key;
import decant.value.Mistake;
import decant.value.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a migration's legacy rows come from, resolved against the source. */
public final class Feed {
    public final Source source;
    public final Select select;

    /** The columns, and then the includes. */
    public final Heading heading;

    public final List<Included> includes;
    public final int[] key;

    /** Whether the source can be read in ranges of the key. */
    public final boolean paged;

    /** The positions of the columns in which duplicates agree; none without {@code distinct}. */
    public final int[] distinct;

    public final int newest;

    /** The migration's own {@code since} and then its includes'; empty without one. */
    public final List<Watch> watches;

    /** An included table: {@code by} are its columns, and {@code owner} the positions of those that they equal. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Included(
            Include include, Source source, Select select, Heading heading, List<Column> by, int[] owner) {}

    public Feed(Migration migration, Stores stores, Function<Relation, Table> describe) {
        this.source = stores.source(migration.from().database());
        Table table = describe.apply(migration.from()).reading(queried(migration));
        List<Column> keyColumns = migration.key().isEmpty() ? ownKey(table) : table.columns(migration.key());
        this.select = new Select(table, table.columns(), keyColumns, migration.where(), null);
        if (!select.where().isEmpty()) {
            source.validate(select);
        }
        this.key = select.positions(keyColumns);
        this.paged = source.pages(select);
        this.includes = migration.includes().stream()
                .map(include -> include.origin().within(() -> included(include, stores, describe)))
                .toList();
        List<String> names = new ArrayList<>(Column.names(table.columns()));
        for (Include include : migration.includes()) {
            if (Names.indexOf(names, include.name()) >= 0) {
                throw include.origin()
                        .mistake("the row already has a column '" + include.name()
                                + "'. Give the include another name.");
            }
            names.add(include.name());
        }
        this.heading = heading(source, table, names);
        Column.names(keyColumns).forEach(heading::indexOf);
        includes.forEach(included -> included.include().on().values().forEach(heading::indexOf));
        Distinct rule = migration.distinct();
        this.distinct = rule == null ? new int[0] : rule.origin().within(() -> positions(rule.columns(), "distinct"));
        this.newest = rule == null || rule.newest() == null
                ? -1
                : rule.origin().within(() -> positions(List.of(requireNonNull(rule.newest())), "distinct")[0]);
        this.watches = watches(migration);
    }

    public boolean hasDocuments() {
        return select.table().is(Table.Trait.DOCUMENTS);
    }

    /** Takes note of the fields that these rows have. */
    public void see(List<Legacy> rows) {
        if (hasDocuments()) {
            heading.use()
                    .see(rows.stream()
                            .map(Legacy::values)
                            .filter(Objects::nonNull)
                            .map(values -> (Document) values[values.length - 1])
                            .toList());
        }
    }

    public boolean keyed() {
        return key.length > 0;
    }

    /** Whether its rows come as they are stored, each with its place after its values. */
    public boolean sequential() {
        return source instanceof Sequential;
    }

    /** All the rows in one query, for a {@link LegacyReader#ofStream}; at most {@code limit}, unless that is 0. */
    public Cursor stream(Select rows, long limit) {
        if (source instanceof Sequential file) {
            return file.placed(rows, limit);
        }
        return paged ? source.range(rows, KeyRange.ALL, limit) : source.sorted(rows, limit);
    }

    /** As {@link Source#matching}, but it passes over flawed rows, which are rejected in their own turn. */
    public void matching(Select rows, List<Column> by, Collection<Key> keys, BiConsumer<Key, @Nullable Object[]> each) {
        if (source instanceof Sequential file) {
            file.placed(rows, by, keys, (found, row) -> {
                if (!(row[row.length - 1] instanceof Sequential.Place place && place.flaw() != null)) {
                    each.accept(found, Arrays.copyOf(row, row.length - 1));
                }
            });
        } else {
            source.matching(rows, by, keys, false, each);
        }
    }

    private static Heading heading(Source source, Table table, List<String> names) {
        return table.heading(names, source instanceof Sequential file ? file.notation(table) : null);
    }

    /** The names of the key's columns, and its table's, as {@code Orders[OrderId=1042]}. */
    public String show(Key legacyKey) {
        return Keys.show(select.table().name(), Column.names(select.key()), legacyKey);
    }

    /** The columns that the source itself has to sort or search by. */
    private static List<String> queried(Migration migration) {
        List<String> names = new ArrayList<>(migration.key());
        migration.includes().forEach(include -> names.addAll(include.on().values()));
        Optional.ofNullable(migration.since()).map(Since::column).ifPresent(names::add);
        Optional.ofNullable(migration.distinct()).map(Distinct::columns).ifPresent(names::addAll);
        Optional.ofNullable(migration.distinct()).map(Distinct::newest).ifPresent(names::add);
        return names;
    }

    private static List<Column> ownKey(Table table) {
        return !table.primaryKey().isEmpty() || table.keys().isEmpty()
                ? table.primaryKey()
                : table.keys().get(0);
    }

    private int[] positions(List<String> columns, String word) {
        if (!keyed()) {
            throw new Mistake("%s needs a key, and %s has none. Name one: from …, key: 'Id'."
                    .formatted(word, select.table().name()));
        }
        columns.forEach(heading::indexOf);
        return select.positions(select.table().columns(columns));
    }

    private Included included(Include include, Stores stores, Function<Relation, Table> describe) {
        List<String> queried = new ArrayList<>(include.on().keySet());
        Optional.ofNullable(include.since()).map(Since::column).ifPresent(queried::add);
        Table table = describe.apply(include.from()).reading(queried);
        List<Column> by = table.columns(List.copyOf(include.on().keySet()));
        // Without a key, all the columns give the rows an order that repeats.
        List<Column> order = ownKey(table).isEmpty() ? table.columns() : ownKey(table);
        return new Included(
                include,
                stores.source(include.from().database()),
                Select.of(table, table.columns(), order),
                heading(stores.source(include.from().database()), table, Column.names(table.columns())),
                by,
                select.positions(select.table().columns(List.copyOf(include.on().values()))));
    }

    private List<Watch> watches(Migration migration) {
        Since own = migration.since();
        List<Watch> all = new ArrayList<>();
        if (own != null) {
            own.origin().within(() -> positions(List.of(own.column()), "since"));
            all.add(Watch.of(own, select.table(), Map.of()));
        }
        for (Included included : includes) {
            Since since = included.include().since();
            if (since == null) {
                continue;
            }
            if (own == null || included.source() != source) {
                throw since.origin()
                        .mistake(
                                "since on an include needs a since on the migration too, and both tables in one database.");
            }
            Map<Column, Column> on = new LinkedHashMap<>();
            for (int i = 0; i < included.by().size(); i++) {
                on.put(included.by().get(i), select.columns().get(included.owner()[i]));
            }
            all.add(Watch.of(since, included.select().table(), on));
        }
        return List.copyOf(all);
    }
}
