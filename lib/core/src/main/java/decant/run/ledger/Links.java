package decant.run.ledger;

import decant.mapping.Value;
import decant.run.plan.Block;
import decant.run.plan.Field;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.run.read.Keys;
import decant.store.ForeignKey;
import decant.store.Table;
import decant.value.Chunks;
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

    /** The foreign keys that point at the table: the schema's, and those that only the scripts know of. */
    public List<ForeignKey> referrers(Table table) {
        Map<List<Object>, ForeignKey> keys = new LinkedHashMap<>();
        Stream<ForeignKey> implied = books.names().stream()
                .flatMap(name -> Chunks.of(books.words(name, LINKS), 4).stream())
                .filter(link -> link.get(2).equals(table.name()))
                .map(link -> new ForeignKey(
                        "", link.get(0), List.of(link.get(1)), link.get(2), List.of(link.get(3)), "", ""));
        Stream.concat(declaredReferrers(table).stream(), implied)
                .forEach(key -> keys.putIfAbsent(List.of(key.table(), key.columns()), key));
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
