package decant;

import decant.copy.Copy;
import decant.mapping.Migration;
import decant.mapping.Relation;
import decant.run.Counts;
import decant.run.CutoverOptions;
import decant.run.Decision;
import decant.run.Finding;
import decant.run.Lane;
import decant.run.Reject;
import decant.run.RunOptions;
import decant.run.RunResult;
import decant.run.Status;
import decant.run.Trace;
import decant.run.Verdict;
import decant.run.VerifyOptions;
import decant.run.check.Inspection;
import decant.run.command.Records;
import decant.run.command.Refresher;
import decant.run.command.Rollback;
import decant.run.command.Run;
import decant.run.fleet.LaneLoad;
import decant.run.follow.Cutover;
import decant.run.follow.Follow;
import decant.run.follow.Readers;
import decant.run.plan.Plans;
import decant.run.schema.Deferral;
import decant.run.statement.RunContext;
import decant.run.verify.Verification;
import decant.store.Column;
import decant.store.KeyRange;
import decant.store.Select;
import decant.store.Store;
import decant.store.Table;
import decant.store.jdbc.JdbcStore;
import decant.store.sqlite.SqliteStore;
import decant.value.Heading;
import decant.value.Row;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/**
 * Some migrations, and the databases that they name. Thread-safe. It connects when it first needs to, and keeps its
 * connections until it is closed. Wherever migrations are chosen by name, naming none chooses all.
 */
public final class Decant implements AutoCloseable {
    private final Databases databases;
    private final List<Migration> migrations;
    private volatile Refresher refresher;

    private Decant(Databases databases, List<Migration> migrations) {
        this.databases = databases;
        this.migrations = migrations;
        this.refresher = new Refresher(plans());
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Makes a SQLite file from a SQL script, unless the file exists or the URL is of another kind. */
    public static void createSqlite(String url, Path base, Path sqlScript) {
        if (!url.matches("(?is)\\s*(jdbc:)?sqlite.*")) {
            return;
        }
        try (Store store = Databases.open("new", new Databases.Address(url, base, Decant.class.getClassLoader()))) {
            ((SqliteStore) store).createFrom(sqlScript);
        }
    }

    public List<Migration> migrations() {
        return migrations;
    }

    public Set<String> databases() {
        return databases.names();
    }

    /** What each migration needs to have run before it. */
    public Map<String, Set<String>> dependencies() {
        return plans().dependencies();
    }

    /** Finds what would go wrong, and writes no row. */
    public List<Finding> check(Collection<String> only) {
        return new Inspection(restored(only)).check(only);
    }

    public RunResult run() {
        return run(new RunOptions());
    }

    /**
     * Migrates. A table that fails is in the result, and does not stop the others.
     *
     * @throws decant.run.LockHeld if another run is writing to the target
     */
    public RunResult run(RunOptions options) {
        return replanning(() -> Run.execute(Deferral.recover(plans(), options), options));
    }

    /** As {@link #follow(RunOptions, Duration)}, polling every 30 seconds. */
    public Map<String, Counts> follow(RunOptions options) {
        return follow(options, Duration.ofSeconds(30));
    }

    /**
     * Backfills, and keeps the target in step until the options' stop says so or a cutover takes over. Their listener
     * hears which way each migration is followed, and the lag.
     *
     * @param every how often the migrations that cannot follow a log are run
     * @return what the logs have brought to each of the others
     * @throws decant.run.LockHeld if a run or another follow is writing to the target
     * @throws decant.value.DecantException if a migration fails; the next call carries on, and misses nothing
     */
    public Map<String, Counts> follow(RunOptions options, Duration every) {
        return replanning(() -> Follow.execute(this::plans, options, every));
    }

    /** The last step, once the source is no longer written. It ends any follow, and on a go removes its slots. */
    public Decision cutover(CutoverOptions options) {
        return replanning(() -> Cutover.execute(this::plans, options));
    }

    /** Says how each migration would be followed, and what its source lacks. */
    public List<Finding> checkFollowing(Collection<String> only) {
        return new Readers(restored(only)).check(only);
    }

    /** The positions in the sources' logs and the replication slots, in a line each. */
    public List<String> following() {
        return new Readers(plans()).status();
    }

    /** Ends any follow, forgets its positions and removes its replication slots. */
    public void endFollowing(Collection<String> only) {
        new Readers(plans()).end(only);
    }

    /** Does one task of a {@link decant.run.Fleet}, for a run in another process. */
    public void load(Lane lane) {
        LaneLoad.execute(plans(), lane);
    }

    /** Reads these legacy rows afresh and makes the target match. A composite key is a list. */
    public Counts refresh(String migration, Collection<?> keys) {
        return refreshing(known -> known.refresh(migration, keys));
    }

    /**
     * The keys of all the legacy rows that pass the filter, so many at a time, for a job queue to give to {@link
     * #refresh}. They are read as the stream advances. Close it, if it is not read to its end.
     */
    public Stream<List<Object>> keyBatches(String migration, int size) {
        return refreshing(known -> known.keyBatches(migration, size));
    }

    /** Migrates whole legacy rows that the caller has in hand, as if the source had given them. */
    public Counts upsert(String migration, List<? extends Map<String, ? extends @Nullable Object>> legacyRows) {
        return refreshing(known -> known.upsert(migration, legacyRows));
    }

    /** The new id of a legacy row; null if it has none. */
    public @Nullable Object idOf(String migration, Object key) {
        return idsOf(migration, List.of(key)).get(key);
    }

    /** The new id of each of these legacy rows that has one. */
    public Map<Object, Object> idsOf(String migration, Collection<?> keys) {
        return refreshing(known -> known.idsOf(migration, keys));
    }

    public List<Verdict> verify() {
        return verify(new VerifyOptions());
    }

    public List<Verdict> verify(VerifyOptions options) {
        return Verification.execute(Deferral.recover(plans(), options.run()), options);
    }

    /** How many rows a rollback would remove from each table. */
    public Map<String, Long> rollbackPreview(Collection<String> only) {
        return new Rollback(restored(only), only).preview();
    }

    /**
     * Removes what the migrations created, and gives the number of rows removed from each table.
     *
     * @param force whether rows that the application has edited go too
     * @throws decant.value.DecantException if other rows depend on them; nothing is removed then
     */
    public Map<String, Long> rollback(Collection<String> only, boolean force) {
        return replanning(() -> new Rollback(restored(only), only).execute(force, false));
    }

    /** A rollback after which each table that is left empty starts its ids afresh. */
    public Map<String, Long> reset(Collection<String> only, boolean force) {
        return replanning(() -> new Rollback(restored(only), only).execute(force, true));
    }

    /** A one-to-one copy between two of its databases. It needs no migrations. */
    public Copy copy(String from, String to) {
        return new Copy(databases, from, to);
    }

    public Status status() {
        return new Records(plans()).status();
    }

    public void rejects(Collection<String> only, Consumer<Reject> each) {
        new Records(restored(only)).rejects(only, each);
    }

    /** What the script makes of its first rows. */
    public List<Trace> preview(String migration, int rows) {
        return new Inspection(plans()).preview(migration, rows);
    }

    public Trace explain(String migration, Object key) {
        return new Inspection(plans()).explain(migration, key);
    }

    public List<String> tables(String database) {
        return databases.store(database).tables();
    }

    public Table describe(Relation relation) {
        return databases.store(relation.database()).describe(relation);
    }

    /** The first rows of a table or query, with the values that a script would see. */
    public List<Row> query(Relation relation, int limit) {
        Table table = describe(relation).reading(List.of());
        Heading heading = table.heading(Column.names(table.columns()), null);
        List<Row> rows = new ArrayList<>();
        databases
                .source(relation.database())
                .range(Select.of(table, table.columns(), table.primaryKey()), KeyRange.ALL, Math.max(1, limit))
                .drain(values -> rows.add(new Row(heading, values)));
        return rows;
    }

    /** For SQL of your own. It can write, even to a source. */
    public Jdbi jdbi(String database) {
        return databases.as(JdbcStore.class, database, "takes no SQL").jdbi();
    }

    @Override
    public void close() {
        databases.close();
    }

    /** Plans that see the whole schema, even if a run was killed while it had deferred constraints. */
    private Plans restored(Collection<String> only) {
        return Deferral.recover(plans(), new RunOptions().only(only));
    }

    /** Each command looks at the schemas afresh. */
    private Plans plans() {
        return RunContext.plans(databases, migrations);
    }

    /** Single rows come often, so their plans are kept, until something fails or a command may have outdated them. */
    private <T> T refreshing(Function<Refresher, T> work) {
        try {
            return work.apply(refresher);
        } catch (RuntimeException e) {
            refresher = new Refresher(plans());
            throw e;
        }
    }

    private <T> T replanning(Supplier<T> command) {
        try {
            return command.get();
        } finally {
            refresher = new Refresher(plans());
        }
    }

    /** Collects the databases and migrations. */
    public static final class Builder {
        private final Map<String, Databases.Address> addresses = new LinkedHashMap<>();
        private final List<Migration> migrations = new ArrayList<>();

        private Function<String, ClassLoader> modules = name -> Decant.class.getClassLoader();

        private Builder() {}

        /** Names a database, in place of any earlier one of that name. */
        public Builder database(String name, String url) {
            return database(name, url, Path.of(""));
        }

        /** The same, with the folder that a relative file name starts from. */
        public Builder database(String name, String url, Path base) {
            return database(name, url, base, Decant.class.getClassLoader());
        }

        /** The same, with the class loader that has its JDBC driver. */
        public Builder database(String name, String url, Path base, ClassLoader drivers) {
            addresses.put(name, new Databases.Address(url, base, drivers));
            return this;
        }

        public Builder migrations(Collection<Migration> more) {
            migrations.addAll(more);
            return this;
        }

        public Builder migrations(Migration... more) {
            return migrations(List.of(more));
        }

        /** Gives the class loader of an optional module when it is first needed. By default it is Decant's own. */
        public Builder modules(Function<String, ClassLoader> loaders) {
            modules = loaders;
            return this;
        }

        public Decant open() {
            return new Decant(new Databases(addresses, modules), List.copyOf(migrations));
        }
    }
}
