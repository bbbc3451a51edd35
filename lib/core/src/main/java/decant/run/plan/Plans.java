package decant.run.plan;

import static java.util.Objects.requireNonNull;

import decant.mapping.Migration;
import decant.mapping.Relation;
import decant.mapping.Statement;
import decant.run.RunOptions;
import decant.run.read.Stores;
import decant.run.work.Crew;
import decant.run.work.Retry;
import decant.store.Table;
import decant.value.DecantException;
import decant.value.Mistake;
import decant.value.Names;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The plans that one command needs: those of the migrations chosen, and of the migrations that they refer to. */
public final class Plans {
    private final Stores stores;
    private final Map<String, Migration> migrations = new LinkedHashMap<>();
    private final Map<Relation, Table> tables = new ConcurrentHashMap<>();
    private final Map<String, Plan> plans = new ConcurrentHashMap<>();
    private final Map<String, DecantException> problems = new ConcurrentHashMap<>();

    private final Map<String, String> identities = new ConcurrentHashMap<>();

    private final BiFunction<Plans, Migration, Plan> statements;

    /** The function plans the migrations that are statements. */
    public Plans(Stores stores, Collection<Migration> migrations, BiFunction<Plans, Migration, Plan> statements) {
        this.statements = statements;
        this.stores = stores;
        for (Migration migration : migrations) {
            Migration twin = this.migrations.putIfAbsent(migration.name(), migration);
            if (twin != null) {
                throw migration
                        .origin()
                        .mistake("there is already a migration '%s', at %s. Rename one."
                                .formatted(twin.name(), twin.origin().place()));
            }
        }
    }

    /** What each migration needs to have run before it. */
    public Map<String, Set<String>> dependencies() {
        migrations.keySet().forEach(this::find);
        return new Order(this).needs();
    }

    /** Spares it describing again what the caller has just described. */
    public Plans knowing(Map<Relation, Table> described) {
        tables.putAll(described);
        return this;
    }

    /** The same migrations and tables, planned afresh. */
    public Plans withStatements(BiFunction<Plans, Migration, Plan> planner) {
        return new Plans(stores, all(), planner).knowing(tables);
    }

    public Stores stores() {
        return stores;
    }

    public Collection<Migration> all() {
        return migrations.values();
    }

    public boolean has(String name) {
        return migrations.containsKey(name);
    }

    public Migration migration(String name) {
        Migration migration = migrations.get(name);
        if (migration == null) {
            throw new Mistake(
                    "there is no migration '%s'. %s".formatted(name, Names.suggest(name, migrations.keySet())));
        }
        return migration;
    }

    /** The named migrations in the project's order; all of them if none is named. */
    public List<Migration> choose(Collection<String> only) {
        only.forEach(this::migration);
        return migrations.values().stream()
                .filter(migration ->
                        only.isEmpty() || only.contains(migration.name()) || only.contains(partner(migration)))
                .toList();
    }

    /** The two directions of a sync go together. */
    private static String partner(Migration migration) {
        Statement statement = migration.policy().statement();
        return Objects.requireNonNullElse(statement == null ? null : statement.partner(), migration.name());
    }

    private Plan plan(Migration migration) {
        return migration.policy().statement() == null
                ? new Plan(migration, stores, this::describe, false)
                : statements.apply(this, migration);
    }

    /** Its plan, or else an exception that says why it has none. */
    public Plan get(String name) {
        Plan plan = find(migration(name).name());
        if (plan == null) {
            throw requireNonNull(problems.get(name));
        }
        return plan;
    }

    /** Null if the project has no such migration, or it cannot be planned. */
    public @Nullable Plan find(String name) {
        Migration migration = migrations.get(name);
        if (migration == null || problems.containsKey(name)) {
            return null;
        }
        try {
            return plans.computeIfAbsent(name, absent -> migration.origin().within(() -> plan(migration)));
        } catch (DecantException e) {
            problems.put(name, e);
            return null;
        }
    }

    /** Plans the migrations and all that they refer to, side by side, as each takes several round trips. */
    public Order prepare(List<Migration> chosen, Crew crew) {
        Set<String> names = new LinkedHashSet<>();
        Deque<Migration> reached = new ArrayDeque<>(chosen);
        while (!reached.isEmpty()) {
            Migration migration = reached.pop();
            if (names.add(migration.name())) {
                Order.referencesOf(migration).stream()
                        .filter(this::has)
                        .map(this::migration)
                        .forEach(reached::add);
            }
        }
        crew.forEach(names, this::find);
        return new Order(this);
    }

    public Order prepare(List<Migration> chosen) {
        try (Crew crew = new Crew(new RunOptions())) {
            return prepare(chosen, crew);
        }
    }

    public String identity(String database) {
        return identities.computeIfAbsent(
                database, absent -> stores.source(database).identity());
    }

    /** The plan if it has been made, without making it. */
    public @Nullable Plan made(String name) {
        return plans.get(name);
    }

    public Table describe(Relation relation) {
        Table known = tables.get(relation);
        if (known == null) {
            known = Retry.briefly(() -> stores.store(relation.database()).describe(relation));
            tables.put(relation, known);
        }
        return known;
    }
}
