package decant.run.statement;

import static java.util.Objects.requireNonNull;

import decant.mapping.Migration;
import decant.mapping.Relation;
import decant.mapping.Rows;
import decant.mapping.Statement;
import decant.mapping.TableMapping;
import decant.mapping.Words;
import decant.relation.Alignment;
import decant.relation.Reading;
import decant.relation.Rowset;
import decant.relation.TableRows;
import decant.relation.Want;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.run.read.Stores;
import decant.store.Column;
import decant.store.Index;
import decant.store.Joiner;
import decant.store.Select;
import decant.store.Source;
import decant.store.Store;
import decant.store.Table;
import decant.store.Target;
import decant.value.IntegerType;
import decant.value.Mistake;
import java.util.List;
import java.util.stream.IntStream;

/** Works out a statement's columns and key from the schemas, and plans the ordinary migration that they make. */
final class StatementPlanner {
    private final Plans plans;
    private final RunContext context;
    private final Migration migration;
    private final Statement statement;
    private final Rowset from;
    private final TableRows to;
    private final Alignment alignment;
    private final List<Column> read;
    private final List<Column> written;
    private final List<Integer> key;

    StatementPlanner(Plans plans, RunContext context, Migration migration) {
        this.context = context;
        this.plans = plans;
        this.migration = migration;
        this.statement = requireNonNull(migration.policy().statement());
        Reading reading = new StatementReading(plans, context);
        Rowset source = statement.back()
                ? written((Rows.Read) statement.from(), List.of(), reading)
                : Rowset.of(statement.from(), reading);
        TableRows target = written(statement.to(), Alignment.namesFor(source, statement.on()), reading);
        Alignment forward = Alignment.of(source, target, statement.on());
        this.key = forward.key().isEmpty() ? primaryKey(target, forward) : forward.key();
        if (statement.syncs() && key.isEmpty()) {
            throw new Mistake("mode sync needs a key to tell an edit from a new row. Name one, such as: on 'code'");
        }
        this.from = statement.back() ? target : source;
        this.to = statement.back() ? (TableRows) source : target;
        this.alignment = statement.back() ? forward.reversed() : forward;
        this.read = alignment.from().stream().map(from.columns()::get).toList();
        this.written = alignment.to().stream().map(to.columns()::get).toList();
    }

    /** @param offered the columns that it gets if it is yet to be made, and lists none */
    private TableRows written(Rows.Read read, List<String> offered, Reading reading) {
        Relation.Named table = (Relation.Named) read.relation();
        Table fitted = plans.stores()
                .target(table.database())
                .fit(table, read.columns().isEmpty() ? offered : read.columns());
        return new TableRows(read, reading, fitted == null ? plans.describe(table) : fitted);
    }

    Plan plan() {
        // Asked now, as a strict run that has written there may shut readers out.
        plans.identity(migration.from().database());
        if (from instanceof TableRows table && isPlainCopy(table)) {
            Migration copy =
                    resolved(Column.names(at(read, key)), table.select().where(), Column.names(read));
            return new Plan(
                    copy,
                    plans.stores(),
                    relation ->
                            (relation.equals(copy.from()) ? table : to).select().table(),
                    false);
        }
        Target target = plans.stores().target(to.database());
        List<Want> wants = IntStream.range(0, written.size())
                .mapToObj(i -> new Want(
                        alignment.from().get(i),
                        Want.Use.WRITE,
                        written.get(i).type(),
                        target.zone(),
                        to.select().table().name() + "." + written.get(i).name()))
                .toList();
        PairedSource source = new PairedSource(from.name(), written, key);
        Stores paired = new Stores() {
            @Override
            public Store store(String name) {
                return source;
            }

            @Override
            public Source source(String name) {
                return source;
            }

            @Override
            public Target target(String name) {
                return target;
            }

            @Override
            public Joiner joiner() {
                return plans.stores().joiner();
            }
        };
        // Told from the target by being another kind of relation, even where a table is written from itself.
        Relation own = new Relation.Sql(migration.from().database(), from.name(), List.of());
        Table table = keyedByOn(to.select().table());
        Plan plan = new Plan(
                resolved(own, source.key(), List.of(), Column.names(written)),
                paired,
                relation -> relation.equals(own) ? source.table() : table,
                true);
        source.pairBy(new Pairing(plans, context, plan, from, to.select(), wants, key));
        return plan;
    }

    /**
     * Whether each row can be looked up by the target's index as it is read, and nothing can go wrong by that: there is
     * nothing to delete or show, and no two source keys become one.
     */
    private boolean isPlainCopy(TableRows source) {
        Select select = source.select();
        Table target = to.select().table();
        return migration.policy().mode() == Migration.Mode.CONTRIBUTE
                && context.changes == null
                && !source.edited()
                && to.select().where().isEmpty()
                && !key.isEmpty()
                && at(written, key).equals(target.primaryKey())
                && target.isKey(target.primaryKey())
                && source.source().pages(Select.of(select.table(), select.columns(), at(read, key)))
                && key.stream().allMatch(i -> isKeptApart(read.get(i), written.get(i)))
                && plans.all().stream()
                        .noneMatch(other -> other.targetDatabase().equals(source.database()));
    }

    private static boolean isKeptApart(Column from, Column to) {
        return from.type() instanceof IntegerType && to.type() instanceof IntegerType;
    }

    private Migration resolved(List<String> sourceKey, List<String> where, List<String> sourceColumns) {
        return resolved(migration.from(), sourceKey, where, sourceColumns);
    }

    private Migration resolved(Relation relation, List<String> sourceKey, List<String> where, List<String> columns) {
        List<TableMapping.Assignment> assignments = IntStream.range(0, written.size())
                .mapToObj(i -> new TableMapping.Assignment(
                        written.get(i).name(), Words.column(columns.get(i)), false, migration.origin()))
                .toList();
        return new Migration(
                migration.name(),
                relation,
                sourceKey,
                where,
                null,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                null,
                List.of(TableMapping.of(migration.into().get(0).table(), assignments, migration.origin())),
                migration.policy(),
                migration.origin(),
                null);
    }

    /** A table that has no key is updated by the columns of {@code on}, so that its other columns keep their values. */
    private Table keyedByOn(Table table) {
        if (key.isEmpty() || !table.keys().isEmpty()) {
            return table;
        }
        List<Column> on = at(written, key);
        return new Table(
                table.name(),
                table.sql(),
                table.arguments(),
                table.columns().stream()
                        .map(column -> on.contains(column) ? notNull(column) : column)
                        .toList(),
                List.of(new Index("on", Column.names(on), true, true, true)),
                table.foreignKeys(),
                table.traits(),
                table.estimatedRows());
    }

    private static Column notNull(Column column) {
        return new Column(
                column.name(),
                column.type(),
                column.declared(),
                false,
                column.fill(),
                column.defaultSql(),
                column.collation());
    }

    /** Empty unless all of it is written. */
    private static List<Integer> primaryKey(TableRows target, Alignment alignment) {
        List<Column> written =
                alignment.to().stream().map(target.columns()::get).toList();
        List<Column> key = target.select().table().primaryKey();
        return written.containsAll(key) ? key.stream().map(written::indexOf).toList() : List.of();
    }

    private static List<Column> at(List<Column> columns, List<Integer> positions) {
        return positions.stream().map(columns::get).toList();
    }
}
