package decant.store;

import decant.value.Document;
import decant.value.FieldType;
import decant.value.Heading;
import decant.value.JavaScriptType;
import decant.value.Mistake;
import decant.value.Names;
import decant.value.Notation;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table, view or query as its store describes it.
 *
 * @param name finds it again; it starts with a schema only if that is not the default one
 * @param sql what stands for it in the store's own language
 * @param arguments the values of a query's parameters
 */
public record Table(
        String name,
        String sql,
        List<@Nullable Object> arguments,
        List<Column> columns,
        List<Index> indexes,
        List<ForeignKey> foreignKeys,
        Set<Trait> traits,
        long estimatedRows) {

    /** What sets a table apart from an ordinary one. */
    public enum Trait {
        /** A view or a query. */
        DERIVED,
        /** It has triggers, or may have some that the store hides. */
        TRIGGERS,
        DEFERRED_CHECKS,
        NO_TRANSACTIONS,
        /** A collection. Its columns are only some of the fields that its documents have. */
        DOCUMENTS,
        /** It takes columns that it does not have yet. */
        OPEN
    }

    /** The table as a migration reads it. For a collection: its key, these fields, and then the whole document. */
    public Table reading(Collection<String> fields) {
        if (!is(Trait.DOCUMENTS)) {
            return this;
        }
        List<Column> read = Stream.of(
                        primaryKey().stream(), fields.stream().map(this::field), Stream.of(Column.DOCUMENT))
                .flatMap(some -> some)
                .distinct()
                .toList();
        return new Table(name, sql, arguments, read, indexes, foreignKeys, traits, estimatedRows);
    }

    /** A field of a collection, spelled as its documents spell it if that is known. */
    public Column field(String wanted) {
        return columns.stream()
                .filter(column -> Document.answersTo(column.name(), wanted))
                .min(Comparator.comparing(column -> !column.name().equals(wanted)))
                .orElseGet(() -> Column.of(wanted, FieldType.ANY, "any"));
    }

    /** How scripts see rows that hold its columns, and maybe further values, under these names. */
    public Heading heading(List<String> names, @Nullable Notation notation) {
        return is(Trait.DOCUMENTS)
                ? Heading.ofCollection(name, names, columns.indexOf(Column.DOCUMENT))
                : Heading.of(name, names, notation);
    }

    /** The column of this name, whatever its case or underscores. */
    public Column column(String wanted) {
        List<String> names = Column.names(columns);
        int index = Names.indexOf(names, wanted);
        if (index < 0 && is(Trait.OPEN)) {
            return Column.of(wanted, JavaScriptType.ANY, "Any");
        }
        if (index < 0) {
            throw new Mistake("%s has no column '%s'. %s".formatted(name, wanted, Names.suggest(wanted, names)));
        }
        return columns.get(index);
    }

    public List<Column> columns(List<String> wanted) {
        return wanted.stream().map(this::column).toList();
    }

    /** Empty if there is none. */
    public List<Column> primaryKey() {
        return indexes.stream()
                .filter(Index::primary)
                .findFirst()
                .map(index -> columns(index.columns()))
                .orElse(List.of());
    }

    /** The primary key and then each unique index, where no NULL can slip past it. */
    public List<List<Column>> keys() {
        return indexes.stream()
                .filter(index -> index.primary() || (index.unique() && index.plain()))
                .sorted(Comparator.comparing(index -> !index.primary()))
                .map(index -> columns(index.columns()))
                .filter(key -> key.stream().noneMatch(Column::nullable))
                .toList();
    }

    /** Whether these columns, in any order, are one of its {@link #keys}. */
    public boolean isKey(List<Column> wanted) {
        return keys().stream().anyMatch(key -> key.size() == wanted.size() && key.containsAll(wanted));
    }

    /** Whether a constraint keeps two rows from agreeing in all these columns. */
    public boolean isUnique(List<Column> wanted) {
        return indexes.stream()
                .anyMatch(index ->
                        index.unique() && index.plain() && Column.names(wanted).containsAll(index.columns()));
    }

    /** Whether an index starts with one of these columns. */
    public boolean isIndexed(List<Column> wanted) {
        return indexes.stream()
                .anyMatch(index -> !index.columns().isEmpty()
                        && Column.names(wanted).contains(index.columns().get(0)));
    }

    public Table withIndexes(List<Index> others) {
        return new Table(name, sql, arguments, columns, others, foreignKeys, traits, estimatedRows);
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }
}
