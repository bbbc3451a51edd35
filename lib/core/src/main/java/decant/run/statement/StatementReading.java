package decant.run.statement;

import decant.artifact.RowScope;
import decant.mapping.Relation;
import decant.mapping.Rows;
import decant.mapping.TableMapping;
import decant.relation.Reading;
import decant.run.ledger.Desk;
import decant.run.map.Rejection;
import decant.run.plan.Plans;
import decant.store.Joiner;
import decant.store.KeyRange;
import decant.store.Ledger;
import decant.store.Select;
import decant.store.Sequential;
import decant.store.Source;
import decant.store.Table;
import decant.value.BadValue;
import decant.value.Mistake;
import decant.value.Names;
import decant.value.Row;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a statement's tables through the run's own transactions, which alone see a strict or dry run's writes. */
final class StatementReading implements Reading {
    private final Plans plans;
    private final RunContext context;

    StatementReading(Plans plans, RunContext context) {
        this.context = context;
        this.plans = plans;
    }

    @Override
    public Source source(String database) {
        return plans.stores().source(database);
    }

    @Override
    public Table describe(Relation relation) {
        Table table = plans.describe(relation);
        if (table.is(Table.Trait.DOCUMENTS)) {
            throw new Mistake(table.name() + " is a collection, which has no fixed columns for a statement to pair."
                    + " Use copy, or a migration.");
        }
        return table;
    }

    @Override
    public Joiner joiner() {
        return plans.stores().joiner();
    }

    @Override
    public void scan(Relation relation, Select select, long limit, Consumer<@Nullable Object[]> each) {
        Source source = source(relation.database());
        Desk desk = context.seated.get(relation.database());
        if (desk != null && (source instanceof Sequential ? isWritten(relation) : desk.isSingle())) {
            desk.read(look -> {
                look.range(select, KeyRange.ALL, limit).drain(each);
                return true;
            });
        } else if (source instanceof Sequential file) {
            file.placed(select, limit).drain(each);
        } else {
            source.range(select, KeyRange.ALL, limit).drain(each);
        }
    }

    @Override
    @SuppressWarnings("try") // The scope is only ever closed.
    public Ledger.@Nullable Note edit(Rows.Hook hook, Row row, @Nullable Object[] values) {
        try (RowScope scope = RowScope.open(false)) {
            hook.edit().apply(row, values);
            return null;
        } catch (Exception | AssertionError | StackOverflowError thrown) {
            RuntimeException failure = Rejection.failure("", hook.origin(), thrown);
            if (failure instanceof Rejection rejection) {
                return rejection.note;
            }
            throw failure;
        }
    }

    @Override
    public Ledger.Note reject(String column, BadValue bad) {
        return Rejection.note(column, bad);
    }

    /** A file is replaced only when the run ends. */
    private boolean isWritten(Relation relation) {
        return plans.all().stream()
                .flatMap(migration -> migration.into().stream())
                .map(TableMapping::table)
                .anyMatch(table -> table.database().equals(relation.database())
                        && Names.fold(table.name()).equals(Names.fold(relation.name())));
    }
}
