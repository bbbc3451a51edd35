package decant.cli;

import static decant.mapping.Words.database;
import static decant.mapping.Words.legacy;

import decant.Decant;
import decant.mapping.DatabaseName;
import decant.mapping.MigrationBuilder;
import decant.mapping.Relation;
import decant.script.Project;
import java.util.function.Supplier;

/** The {@link Explorer}'s methods as bare words. JShell imports them far sooner than it could compile as many of its own. */
public final class ShellWords {
    private static final Explorer EXPLORER = new Explorer(System.out);

    private ShellWords() {}

    public static void open(String... arguments) {
        EXPLORER.open(arguments);
    }

    static void open(Supplier<Project> loader) {
        EXPLORER.open(loader);
    }

    public static void help() {
        EXPLORER.help();
    }

    public static Decant decant() {
        return EXPLORER.decant();
    }

    public static void tables() {
        EXPLORER.tables(legacy);
    }

    public static void tables(String name) {
        EXPLORER.tables(database(name));
    }

    public static void tables(DatabaseName database) {
        EXPLORER.tables(database);
    }

    public static void describe(String table) {
        EXPLORER.describe(legacy.table(table));
    }

    public static void describe(Relation relation) {
        EXPLORER.describe(relation);
    }

    public static void profile(String table) {
        EXPLORER.profile(legacy.table(table));
    }

    public static void profile(Relation relation) {
        EXPLORER.profile(relation);
    }

    public static void propose(String table) {
        EXPLORER.propose(table);
    }

    public static void query(String sql) {
        EXPLORER.query(legacy.sql(sql));
    }

    public static void query(Relation relation) {
        EXPLORER.query(relation);
    }

    public static void query(Relation relation, int limit) {
        EXPLORER.query(relation, limit);
    }

    public static void migrations() {
        EXPLORER.migrations();
    }

    public static void define(MigrationBuilder migration) {
        EXPLORER.define(migration);
    }

    public static void preview(String migration) {
        EXPLORER.preview(migration, 5);
    }

    public static void preview(String migration, int rows) {
        EXPLORER.preview(migration, rows);
    }

    public static void explain(String migration, Object... key) {
        EXPLORER.explain(migration, key);
    }

    public static void check(String... only) {
        EXPLORER.check(only);
    }

    public static void run(String... only) {
        EXPLORER.run(only);
    }

    public static void exec(String statements) {
        EXPLORER.exec(statements, false);
    }

    public static void dryRun(String statements) {
        EXPLORER.exec(statements, true);
    }

    public static void verify(String... only) {
        EXPLORER.verify(only);
    }

    public static void status() {
        EXPLORER.status();
    }

    public static void rejects(String... only) {
        EXPLORER.rejects(only);
    }
}
