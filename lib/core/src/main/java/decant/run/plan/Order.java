package decant.run.plan;

import static java.util.Objects.requireNonNull;

import decant.mapping.Migration;
import decant.mapping.TableMapping;
import decant.mapping.Value;
import decant.run.work.Graph;
import decant.store.ForeignKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which migrations need which. Those that need each other form a group. */
public final class Order {
    private final Plans plans;
    private final Map<String, Set<String>> needs = new LinkedHashMap<>();
    private final Map<String, List<String>> groupOf = new HashMap<>();
    private final Set<String> referredTo = new HashSet<>();
    private final List<List<String>> groups;

    /** What the target's tables imply is known only for the migrations that have been planned. */
    public Order(Plans plans) {
        this.plans = plans;
        Map<List<String>, List<String>> writers = new HashMap<>();
        for (Migration migration : plans.all()) {
            Plan plan = plans.made(migration.name());
            (plan == null ? List.<Block>of() : plan.blocks)
                    .forEach(block -> writers.computeIfAbsent(
                                    List.of(migration.targetDatabase(), block.table.name()), table -> new ArrayList<>())
                            .add(migration.name()));
        }
        for (Migration migration : plans.all()) {
            Set<String> names = new TreeSet<>(referencesOf(migration));
            referredTo.addAll(names);
            names.addAll(migration.policy().dependsOn());
            Plan plan = plans.made(migration.name());
            if (plan != null) {
                tablesNeeded(plan)
                        .forEach(table -> names.addAll(
                                writers.getOrDefault(List.of(migration.targetDatabase(), table), List.of())));
            }
            names.removeIf(name -> !plans.has(name));
            if (migration.policy().statement() != null) {
                // Statements run as they are written, whatever their tables imply.
                names.removeIf(name -> plans.migration(name).policy().statement() != null
                        && !migration.policy().dependsOn().contains(name));
            }
            needs.put(migration.name(), names);
        }
        groups = Graph.components(List.copyOf(needs.keySet()), name -> requireNonNull(needs.get(name)));
        groups.forEach(group -> group.forEach(name -> groupOf.put(name, group)));
        for (Migration migration : plans.all()) {
            List<String> group = groupOf(migration.name());
            migration.policy().dependsOn().stream()
                    .filter(group::contains)
                    .findFirst()
                    .ifPresent(other -> {
                        throw migration
                                .origin()
                                .mistake("'%s' dependsOn '%s', which needs it in turn. Remove the dependsOn."
                                        .formatted(migration.name(), other));
                    });
        }
    }

    /** The migrations that its {@code idOf} words name. */
    public static Set<String> referencesOf(Migration migration) {
        Set<String> names = new TreeSet<>();
        migration.into().forEach(mapping -> collect(mapping, names));
        return names;
    }

    public Map<String, Set<String>> needs() {
        return needs;
    }

    /** Each group after those that it needs. */
    public List<List<String>> groups() {
        return groups;
    }

    /** The migrations, each after those that it needs. */
    public List<Migration> sorted(List<Migration> chosen) {
        Set<String> names = chosen.stream().map(Migration::name).collect(Collectors.toSet());
        return groups.stream()
                .flatMap(List::stream)
                .filter(names::contains)
                .map(plans::migration)
                .toList();
    }

    public List<String> groupOf(String name) {
        return requireNonNull(groupOf.get(name));
    }

    public boolean isReferredTo(String name) {
        return referredTo.contains(name);
    }

    /** Whether a row of this migration may need the id of a row of its group that has not been written yet. */
    public boolean refersWithinGroup(String name) {
        return groupOf(name).stream()
                .anyMatch(member -> !Collections.disjoint(referencesOf(plans.migration(member)), groupOf(name)));
    }

    /** Its lookup tables, and the tables that its foreign keys point at where a script copies the ids as they are. */
    private static Set<String> tablesNeeded(Plan plan) {
        Set<String> tables = new HashSet<>();
        plan.lookups.forEach(lookup -> tables.add(lookup.block().table.name()));
        plan.blocks.forEach(block -> copiedForeignKeys(block).forEach(key -> tables.add(key.parent())));
        plan.blocks.forEach(block -> tables.remove(block.table.name()));
        return tables;
    }

    public static Stream<ForeignKey> copiedForeignKeys(Block block) {
        return block.table.foreignKeys().stream()
                .filter(key -> block.fields.stream()
                        .anyMatch(field -> !field.isLink()
                                && key.columns().contains(field.column().name())));
    }

    private static void collect(TableMapping mapping, Set<String> names) {
        mapping.assignments().forEach(assignment -> collect(assignment.value(), names));
        mapping.children().forEach(child -> collect(child, names));
    }

    private static void collect(Value value, Set<String> names) {
        if (value instanceof Value.Reference reference) {
            names.addAll(reference.migrations().values());
        } else if (value instanceof Value.Part part) {
            collect(part.mapping(), names);
        } else if (value instanceof Value.Lookup lookup) {
            lookup.by().values().forEach(inner -> collect(inner, names));
            Objects.requireNonNullElse(lookup.create(), Map.<String, Value>of())
                    .values()
                    .forEach(inner -> collect(inner, names));
        }
    }
}
