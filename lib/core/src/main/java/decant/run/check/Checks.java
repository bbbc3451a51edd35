package decant.run.check;

import decant.mapping.Distinct;
import decant.mapping.Include;
import decant.mapping.Migration;
import decant.mapping.Origin;
import decant.mapping.Value;
import decant.relation.Rowset;
import decant.relation.TableRows;
import decant.relation.Want;
import decant.run.Finding;
import decant.run.ledger.Books;
import decant.run.ledger.Links;
import decant.run.plan.Block;
import decant.run.plan.Field;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.run.read.Feed;
import decant.run.read.Watch;
import decant.run.statement.Pairing;
import decant.store.Column;
import decant.store.Sequential;
import decant.store.Source;
import decant.store.Table;
import decant.value.BadValue;
import decant.value.Conversion;
import decant.value.Mistake;
import decant.value.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What can be told about a plan from the two schemas alone. */
public final class Checks {
    private final Plan plan;
    private final Plans plans;
    private final Books books;
    private final Findings findings;
    private final CopyChecks copies;

    private Checks(Plan plan, Plans plans, Books books) {
        this.plan = plan;
        this.plans = plans;
        this.books = books;
        this.findings = new Findings(plan.name);
        this.copies = new CopyChecks(plan, plans, findings);
    }

    static List<Finding> of(Plan plan, Plans plans, Books books) {
        Checks checks = new Checks(plan, plans, books);
        plan.writtenBlocks().forEach(checks::block);
        plan.fields().forEach(checks::field);
        plan.migration.policy().dependsOn().forEach(name -> checks.known(name, plan.migration.origin()));
        checks.feed(plan.feed);
        Pairing pairing = Pairing.of(plan);
        if (pairing != null) {
            pairing.shares().forEach(checks::share);
        }
        return checks.findings.all;
    }

    /** Throws a mistake that lists the errors, if there are any. */
    public static void pass(Plan plan, Plans plans, Books books) {
        List<String> errors = of(plan, plans, books).stream()
                .filter(finding -> finding.level() == Finding.Level.ERROR)
                .map(Finding::message)
                .toList();
        if (!errors.isEmpty()) {
            throw Origin.UNKNOWN.mistake(String.join("\n", errors));
        }
    }

    private void block(Block block) {
        Origin origin = block.mapping.origin();
        Table table = block.table;
        for (Column column : table.columns()) {
            boolean written = block.columns.contains(column);
            if (written && column.fill() == Column.Fill.COMPUTED) {
                findings.error(origin, "%s.%s is computed by the database. Leave it out.", table.name(), column.name());
            }
            if (!written && !column.nullable() && column.fill() == Column.Fill.NOTHING) {
                findings.add(
                        table.is(Table.Trait.TRIGGERS) ? Finding.Level.WARNING : Finding.Level.ERROR,
                        origin,
                        "%s.%s is NOT NULL and has no default, but nothing fills it. Add it with keep or set.",
                        table.name(),
                        column.name());
            }
        }
        if (block.matchOn.length > 0 && !table.isUnique(block.columnsAt(block.matchOn))) {
            findings.warn(
                    origin,
                    "no unique constraint of %s backs matchOn %s, so the application could add a twin meanwhile.",
                    table.name(),
                    String.join(", ", block.mapping.matchOn()));
        }
        if (block.key.length == 0) {
            findings.error(
                    origin,
                    "%s has no key and only setOnce columns, so its rows could not be found again. Use set for one.",
                    table.name());
        }
    }

    private void field(Field field) {
        if (field.value() instanceof Value.Reference reference) {
            reference.migrations().values().forEach(name -> reference(name, reference, field));
        } else if (field.value() instanceof Value.Constant constant) {
            constant(field, constant.value());
        } else if (!plan.paired
                && field.source() >= 0
                && field.source() < plan.feed.select.columns().size()) {
            copies.check(
                    plan.feed.select.columns().get(field.source()),
                    field,
                    plan.migration.from().database());
        }
    }

    private void reference(String name, Value.Reference reference, Field field) {
        if (!known(name, field.origin())) {
            return;
        }
        if (plans.has(name) && !plans.migration(name).targetDatabase().equals(plan.migration.targetDatabase())) {
            findings.error(field.origin(), "idOf cannot reach '%s', which writes to another database.", name);
            return;
        }
        Links.Referent referent = books.links.referent(name);
        if (referent != null && referent.idColumn() == null) {
            findings.error(
                    field.origin(),
                    "idOf('%s') needs its legacy rows to have a key, and %s a key of one column.",
                    name,
                    referent.table());
        } else if (referent != null
                && reference.key().get(0) instanceof Value.Column
                && reference.key().size() != referent.keyKinds().length()) {
            findings.error(
                    field.origin(),
                    "the key of '%s' has %d column(s), and idOf gives %d.",
                    name,
                    referent.keyKinds().length(),
                    reference.key().size());
        }
        if (reference.onMissing() == Value.OnMissing.NULL && !field.column().nullable()) {
            findings.warn(field.origin(), "%s is NOT NULL, so orNull() will still reject.", field.label());
        }
    }

    private boolean known(String name, Origin origin) {
        boolean known = plans.has(name) || books.has(name);
        if (!known) {
            findings.error(
                    origin,
                    "there is no migration '%s', here or in the ledger; if it is a script of its own, run it first. %s",
                    name,
                    Names.suggest(
                            name, plans.all().stream().map(Migration::name).toList()));
        }
        return known;
    }

    private void constant(Field field, @Nullable Object value) {
        try {
            field.column().convert(value, new Conversion(plan.feed.source.zone(), plan.target.zone(), note -> {}));
        } catch (BadValue | Mistake e) {
            findings.error(field.origin(), "the constant for %s: %s.", field.label(), e.getMessage());
        }
    }

    /** One table of a statement. What a hook makes of its types, only a sample can show. */
    private void share(Rowset.Share share) {
        TableRows table = share.table();
        for (Want want : table.edited() ? List.<Want>of() : share.wants()) {
            plan.fields()
                    .filter(field -> field.label().equals(want.label()))
                    .forEach(field -> copies.check(table.columns().get(want.column()), field, table.database()));
        }
        boolean compared = share.wants().stream().anyMatch(want -> want.use() == Want.Use.MATCH);
        if ((table.edited() || compared) && !findings.hasError()) {
            try {
                table.sample(share.wants());
            } catch (Mistake e) {
                findings.all.add(new Finding(
                        Finding.Level.ERROR,
                        plan.name,
                        String.valueOf(plan.migration.origin().locate(e).getMessage())));
            }
        }
    }

    private void feed(Feed feed) {
        for (Watch watch : feed.watches) {
            unindexed(
                    feed.source,
                    watch.table(),
                    List.of(watch.column()),
                    watch.since().origin(),
                    "each incremental run");
        }
        for (Feed.Included included : feed.includes) {
            Include include = included.include();
            unindexed(included.source(), included.select().table(), included.by(), include.origin(), "each batch");
            if (!feed.watches.isEmpty() && include.since() == null) {
                findings.warn(
                        include.origin(),
                        "include '%s' has no since, so only a full pass sees a change there.",
                        include.name());
            }
        }
        Distinct distinct = plan.migration.distinct();
        if (distinct != null) {
            unindexed(
                    feed.source,
                    feed.select.table(),
                    feed.select.table().columns(distinct.columns()),
                    distinct.origin(),
                    "each batch");
        }
    }

    private void unindexed(Source source, Table table, List<Column> columns, Origin origin, String reader) {
        if (!(source instanceof Sequential) && !table.is(Table.Trait.DERIVED) && !table.isIndexed(columns)) {
            findings.warn(
                    origin,
                    "%s has no index on %s, so %s reads the whole table. Add one.",
                    table.name(),
                    String.join(", ", Column.names(columns)),
                    reader);
        }
    }
}
