package decant.copy;

import static java.util.Objects.requireNonNull;

import decant.mapping.Migration;
import decant.mapping.Relation;
import decant.run.Reject;
import decant.run.RunOptions;
import decant.run.RunResult;
import decant.run.Status;
import decant.run.TableResult;
import decant.run.Verdict;
import decant.run.VerifyOptions;
import decant.run.command.Records;
import decant.run.command.Run;
import decant.run.plan.Plans;
import decant.run.read.Stores;
import decant.run.schema.Deferral;
import decant.run.schema.SchemaCrew;
import decant.run.statement.RunContext;
import decant.run.verify.Verification;
import decant.store.Anatomy;
import decant.store.Column;
import decant.store.Constraint;
import decant.store.Ddl;
import decant.store.Definable;
import decant.store.Design;
import decant.store.Source;
import decant.store.Table;
import decant.store.Target;
import decant.value.DecantException;
import decant.value.Mistake;
import decant.value.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies a whole database one to one, creating the tables. Set it up on one thread. */
public final class Copy {
    private final Stores stores;
    private final String from;
    private final String to;
    private final Source source;
    private final Target target;
    private final Definable schema;
    private final Ddl ddl;
    private final LateKeys lateKeys;
    private Selection selection = new Selection(List.of(), List.of());
    private boolean force;

    public Copy(Stores stores, String from, String to) {
        this.stores = stores;
        this.from = from;
        this.to = to;
        this.source = stores.source(from);
        this.target = stores.target(to);
        if (!(target instanceof Definable definable)) {
            throw new Mistake(
                    "copy cannot make tables in '" + to + "'. Copy into a SQL database, or migrate with scripts.");
        }
        this.schema = definable;
        this.ddl = definable.ddl();
        this.lateKeys = new LateKeys(ddl);
    }

    /** What a source's table is called in the target. */
    public static String tableOf(String table) {
        return Twin.nameOf(table);
    }

    /** What the migration that copies a source's table is called. */
    public static String migrationOf(String table) {
        return Twin.migrationOf(table);
    }

    /** These tables alone, by their names in the source. */
    public Copy only(Collection<String> tables) {
        selection = new Selection(List.copyOf(tables), selection.except());
        return this;
    }

    public Copy except(Collection<String> tables) {
        selection = new Selection(selection.only(), List.copyOf(tables));
        return this;
    }

    /** Goes on although an earlier copy read another database, or many rows of a table without a key have gone. */
    public Copy force(boolean on) {
        force = on;
        return this;
    }

    public CopyResult run() {
        return run(new RunOptions());
    }

    /**
     * Makes the tables that are missing, fills them, and adds their indexes, sequences and foreign keys.
     *
     * @throws Mistake before anything is written, if a name does not suit the target or is taken
     */
    @SuppressWarnings("try") // The lock is only ever closed.
    public CopyResult run(RunOptions options) {
        Instant started = Instant.now();
        try (SchemaCrew crew = new SchemaCrew(options)) {
            if (!crew.isWhole()) {
                throw new Mistake("a copy takes whole tables, and has no dry run. Choose tables with only and except.");
            }
            List<Twin> twins = selection.twins(source, from, ddl);
            ddl.createDatabase();
            Deferral.recover(stores, to, options);
            Register register;
            Map<String, Table> made;
            Map<String, Design> designs;
            List<Twin> missing;
            Function<String, @Nullable Twin> parents;
            try (Target.RunLock lock = SchemaCrew.lock(stores, to)) {
                register = register();
                register.refuseStrangers(twins, force);
                missing = twins.stream()
                        .filter(twin -> !register.has(twin.source().name()))
                        .toList();
                made = describe(twins.stream()
                        .filter(twin -> register.has(twin.source().name()))
                        .toList());
                parents = parents(twins, register::has);
                designs = design(twins, made, parents, crew);
                register.enter(twins);
                create(missing, designs, crew);
                // The rows that an unfinished copy wrote are about to be looked up.
                crew.build(target, owedKeys(twins, designs, made)).forEach((key, why) -> {
                    throw new DecantException(
                            "the " + key + " cannot be built: " + why + ". Drop the table to copy it afresh.");
                });
            }
            Set<String> earlier = Set.copyOf(made.keySet());
            made.putAll(describe(missing));
            RunResult rows = Run.execute(plans(twins, made, earlier), force ? options.force(true) : options);
            Fittings fittings = new Fittings(ddl, twins, designs, parents);
            List<String> failed = new ArrayList<>();
            if (rows.tables().stream().allMatch(table -> table.state() == TableResult.State.DONE)) {
                try (Target.RunLock lock = SchemaCrew.lock(stores, to)) {
                    List<Constraint> wanted = new ArrayList<>(owedKeys(missing, designs, made));
                    wanted.addAll(fittings.constraints);
                    crew.build(target, wanted).forEach((one, why) -> failed.add(one + ": " + why));
                }
            } else {
                crew.notice("indexes, sequences and foreign keys are added once every table has been copied");
            }
            return new CopyResult(
                    new RunResult(rows.tables(), Duration.between(started, Instant.now())),
                    missing.stream().map(Twin::name).sorted().toList(),
                    failed,
                    omitted(fittings, twins));
        }
    }

    public List<Verdict> verify() {
        return verify(new VerifyOptions());
    }

    /** Compares every value of the chosen tables with its copy. */
    public List<Verdict> verify(VerifyOptions options) {
        List<Twin> twins = selection.twins(source, from, ddl);
        if (options.repairs()) {
            register().refuseStrangers(twins, false);
        }
        return Verification.execute(Deferral.recover(plans(twins), options.run()), options);
    }

    /** The migrations of the chosen tables that a copy has made and given their keys, for refreshing single rows. */
    public List<Migration> migrations() {
        List<Twin> copied = copied();
        Map<String, Table> made = describe(copied);
        return copied.stream()
                .filter(twin -> !lateKeys.isOwed(twin, requireNonNull(made.get(twin.name()))))
                .map(twin -> twin.migration(from, to, requireNonNull(made.get(twin.name())), true))
                .toList();
    }

    /** The chosen tables that an earlier copy has made, by their names in the source. */
    public List<String> made() {
        return copied().stream().map(twin -> twin.source().name()).toList();
    }

    /** What the ledger knows of each table that has been copied. */
    public Status status() {
        return records().status();
    }

    public void rejects(Consumer<Reject> each) {
        records().rejects(List.of(), each);
    }

    /** Scripts and a schema that do much as the copy would, to be edited. It writes nothing. */
    public Scaffold scaffold() {
        try (SchemaCrew crew = new SchemaCrew(new RunOptions())) {
            List<Twin> twins = selection.twins(source, from, ddl);
            Function<String, @Nullable Twin> parents = parents(twins, name -> false);
            Map<String, Design> designs = design(
                    twins.stream().filter(twin -> !Flattening.suits(twin)).toList(), Map.of(), parents, crew);
            Map<String, Flattening> collections = new ConcurrentHashMap<>();
            crew.forEach(
                    twins.stream().filter(Flattening::suits).toList(),
                    twin -> collections.put(twin.name(), new Flattening(source, twin, ddl, true)));
            collections.forEach((name, collection) -> designs.put(name, collection.design()));
            Fittings fittings = new Fittings(ddl, twins, designs, parents);
            return new Scriptwriter(ddl, twins, designs, collections, fittings).write(omitted(fittings, twins));
        }
    }

    private Register register() {
        return new Register(target, ddl, to, source.identity());
    }

    private List<Twin> copied() {
        Register register = register();
        return selection.twins(source, from, ddl).stream()
                .filter(twin -> register.has(twin.source().name()))
                .toList();
    }

    private Records records() {
        List<Twin> copied = copied();
        if (copied.isEmpty()) {
            throw new Mistake(
                    "'%s' holds no copy of these tables of '%s'. Check the URLs and their order.".formatted(to, from));
        }
        return new Records(plans(copied));
    }

    /** Their tables in the target, by name. */
    private Map<String, Table> describe(List<Twin> twins) {
        List<Table> tables = target.describeAll(
                twins.stream().map(twin -> new Relation.Named(to, twin.name())).toList());
        Map<String, Table> made = new HashMap<>();
        for (int i = 0; i < twins.size(); i++) {
            Twin twin = twins.get(i);
            List<String> present = Column.names(tables.get(i).columns());
            List<String> needed = Flattening.suits(twin)
                    ? List.of(Flattening.REST)
                    : Twin.namesOf(Column.names(twin.source().columns()));
            List<String> lacking = needed.stream()
                    .filter(name -> Names.indexOf(present, name) < 0)
                    .toList();
            if (!lacking.isEmpty()) {
                throw new Mistake("the copy of %s has no column %s. Add it, or drop %s in '%s' to copy it afresh."
                        .formatted(twin.source().name(), String.join(", ", lacking), twin.name(), to));
            }
            made.put(twin.name(), tables.get(i));
        }
        return made;
    }

    private Map<String, Design> design(
            List<Twin> twins, Map<String, Table> made, Function<String, @Nullable Twin> parents, SchemaCrew crew) {
        Designer designer = new Designer(source, ddl, parents);
        Map<String, Design> designs = new ConcurrentHashMap<>();
        crew.forEach(twins, twin -> {
            Table existing = made.get(twin.name());
            designs.put(twin.name(), existing == null ? designer.design(twin) : designer.design(twin, existing));
        });
        return designs;
    }

    private void create(List<Twin> twins, Map<String, Design> designs, SchemaCrew crew) {
        List<String> statements = twins.stream()
                .map(twin -> ddl.createSql(
                        lateKeys.initial(twin, requireNonNull(designs.get(twin.name()))), List.of(), true))
                .toList();
        crew.inHands(statements, target.writesInParallel(), schema.constraints()::alter);
    }

    private List<Constraint> owedKeys(List<Twin> twins, Map<String, Design> designs, Map<String, Table> made) {
        return twins.stream()
                .filter(twin -> made.containsKey(twin.name()) && lateKeys.isOwed(twin, made.get(twin.name())))
                .map(twin -> lateKeys.constraint(twin, requireNonNull(designs.get(twin.name()))))
                .toList();
    }

    private Plans plans(List<Twin> copied) {
        Map<String, Table> made = describe(copied);
        return plans(copied, made, made.keySet());
    }

    private Plans plans(List<Twin> twins, Map<String, Table> made, Set<String> earlier) {
        Map<Relation, Table> described = new HashMap<>();
        List<Migration> migrations = new ArrayList<>();
        for (Twin twin : twins) {
            Table table = lateKeys.keyed(twin, requireNonNull(made.get(twin.name())));
            described.put(new Relation.Named(to, twin.name()), table);
            described.put(new Relation.Named(from, twin.source().name()), twin.source());
            migrations.add(twin.migration(from, to, table, earlier.contains(twin.name())));
        }
        return RunContext.plans(stores, migrations).knowing(described);
    }

    /** Finds a table by its name in the source. One that is left out this time counts, if an earlier copy took it. */
    private Function<String, @Nullable Twin> parents(List<Twin> twins, Predicate<String> copied) {
        Map<String, Twin> known = new ConcurrentHashMap<>();
        twins.forEach(twin -> known.put(twin.source().name(), twin));
        return name -> copied.test(name)
                ? known.computeIfAbsent(name, absent -> Twin.of(source.describe(new Relation.Named(from, name))))
                : known.get(name);
    }

    private List<String> omitted(Fittings fittings, List<Twin> twins) {
        Set<String> tables = twins.stream().map(twin -> twin.source().name()).collect(Collectors.toSet());
        Stream<String> extras = Anatomy.of(source).extras().stream()
                .filter(extra -> extra.table().isEmpty() || tables.contains(extra.table()))
                .map(extra -> extra.table().isEmpty() ? extra.what() : extra.table() + ": " + extra.what());
        return Stream.concat(fittings.omitted.stream(), extras).sorted().toList();
    }
}
