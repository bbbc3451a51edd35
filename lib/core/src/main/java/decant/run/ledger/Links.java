package decant.run.ledger;

import decant.mapping.Value;
import decant.run.plan.Block;
import decant.run.plan.Field;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.run.read.Keys;
import decant.store.Column;
import decant.store.ForeignKey;
import decant.store.Table;
import decant.value.Chunks;
import decant.value.DecantException;
import decant.value.Key;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which tables hold the ids of which, as the schema, the scripts and the ledger tell it. Thread-safe. */
public final class Links {
    private static final String REFERENT = "referent";
    private static final String LINKS = "links";

    /**
     * What {@code idOf} needs to know of a migration.
     *
     * @param idColumn null if its rows cannot be referred to
     */
    public record Referent(
            String keyKinds, String table, @Nullable String idColumn) {}

    /** Columns of a table that hold the values of another's {@code referred} columns. */
    public record Referrer(Table table, List<Column> columns, List<String> referred, boolean enforced) {}

    private final Plans plans;
    private final Books books;
    private final Map<String, Optional<Referent>> referents = new ConcurrentHashMap<>();
    private final Map<String, List<ForeignKey>> referrers = new ConcurrentHashMap<>();

    Links(Plans plans, Books books) {
        this.plans = plans;
        this.books = books;
    }

    /** What the ledger keeps of a plan, for commands that run without its script. */
    Map<String, Key> facts(Plan plan) {
        return Map.of(REFERENT, referent(plan), LINKS, Key.of(of(plan).toArray()));
    }

    /** From its plan or, for a script that runs by itself, from what the migration last recorded. */
    public @Nullable Referent referent(String name) {
        return referents
                .computeIfAbsent(name, absent -> {
                    Plan plan = plans.find(name);
                    Key stored = plan != null ? referent(plan) : books.fact(name, REFERENT);
                    return Optional.ofNullable(stored)
                            .map(Key::values)
                            .map(values ->
                                    new Referent(String.valueOf(values.get(0)), String.valueOf(values.get(1)), (String)
                                            values.get(2)));
                })
                .orElse(null);
    }

    /** Four words for each column that holds the id of a row of one known table: both tables and both columns. */
    public List<String> of(Plan plan) {
        List<String> words = new ArrayList<>();
        for (Block block : plan.blocks) {
            for (Field field : block.fields) {
                Block held = field.lookup() != null ? field.lookup().block() : field.part();
                if (field.value() instanceof Value.ParentId) {
                    held = plan.blocks.stream()
                            .filter(parent -> parent.children.contains(block))
                            .findFirst()
                            .orElseThrow();
                }
                Referent referent = field.value() instanceof Value.Reference reference && reference.by() == null
                        ? referent(reference.migrations().values().iterator().next())
                        : held != null && held.id >= 0
                                ? new Referent(
                                        "",
                                        held.table.name(),
                                        held.columns.get(held.id).name())
                                : null;
                if (referent != null && referent.idColumn() != null) {
                    words.addAll(
                            List.of(block.table.name(), field.column().name(), referent.table(), referent.idColumn()));
                }
            }
        }
        return words;
    }

    /**
     * The references to the table: the schema's foreign keys, and those that only the scripts know of.
     *
     * @throws DecantException if the table of a foreign key cannot be read, as a delete might then cascade into it
     */
    public List<Referrer> referrers(Table table) {
        Map<List<Object>, Referrer> keys = new LinkedHashMap<>();
        Stream<ForeignKey> implied = books.names().stream()
                .flatMap(name -> Chunks.of(books.words(name, LINKS), 4).stream())
                .filter(link -> link.get(2).equals(table.name()))
                .map(link -> new ForeignKey(
                        "", link.get(0), List.of(link.get(1)), link.get(2), List.of(link.get(3)), "", ""));
        List<ForeignKey> declared = declaredReferrers(table);
        Stream.concat(declared.stream(), implied).forEach(key -> {
            Table holder = books.table(key.table());
            if (holder != null && Column.names(holder.columns()).containsAll(key.columns())) {
                keys.putIfAbsent(
                        List.of(key.table(), key.columns()),
                        new Referrer(
                                holder, holder.columns(key.columns()), key.parentColumns(), declared.contains(key)));
            } else if (declared.contains(key)) {
                throw new DecantException(
                        "%s has a foreign key to %s but cannot be read, so no row is deleted. Check that the user may read it, and that its schema's name has no dot."
                                .formatted(key.table(), table.name()));
            }
        });
        return List.copyOf(keys.values());
    }

    /** Reads what removing the accounts' rows will need to know, where an open write would shut that reading out. */
    public void describeForRemoval(Collection<String> names) {
        if (!books.target.writesInParallel()) {
            names.stream()
                    .flatMap(name -> books.shapesOf(name).stream())
                    .map(shape -> books.table(shape.table()))
                    .filter(Objects::nonNull)
                    .forEach(table -> declaredReferrers(table).forEach(key -> books.table(key.table())));
            books.names()
                    .forEach(name -> Chunks.of(books.words(name, LINKS), 4).forEach(link -> books.table(link.get(0))));
        }
    }

    private List<ForeignKey> declaredReferrers(Table table) {
        return referrers.computeIfAbsent(table.name(), absent -> books.target.referrers(table));
    }

    private static Key referent(Plan plan) {
        Block root = plan.root();
        boolean referable = root.id >= 0 && plan.feed.keyed() && !plan.direct;
        return Key.of(
                Keys.kinds(plan.feed.select.key()),
                root.table.name(),
                referable ? root.columns.get(root.id).name() : null);
    }
}
