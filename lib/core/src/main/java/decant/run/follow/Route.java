package decant.run.follow;

import decant.mapping.Relation;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.run.read.Feed;
import decant.store.ChangeLog;
import decant.store.Column;
import decant.store.ForeignKey;
import decant.store.Select;
import decant.store.Table;
import decant.value.Key;
import decant.value.Mistake;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a change to a table leads to a migration's legacy rows.
 *
 * @param owner the columns of the legacy row that equal {@code columns}; empty if the table is a parent whose deletes
 *     and new keys cascade, unlogged, to rows that the migration reads
 */
record Route(Plan plan, Table table, List<Column> columns, List<Column> owner) {
    /** Why the log cannot keep the migration in step; null if it can. */
    static @Nullable String obstacle(Plan plan, Plans plans, ChangeLog log) {
        Feed feed = plan.feed;
        if (plan.isStatement()) {
            return "a statement compares whole tables";
        }
        if (!feed.keyed()) {
            return feed.select.table().name() + " has no key";
        }
        if (feed.distinct.length > 0) {
            return "under distinct, a change to one row decides about others";
        }
        if (feed.includes.stream().anyMatch(included -> included.source() != feed.source)) {
            return "it includes rows of another database";
        }
        if (plan.migration.follows().isEmpty()
                && feed.select.where().stream().anyMatch(where -> where.matches("(?is).*\\bselect\\s.*"))) {
            return "its where looks at other tables. Name them, as in: follows legacy.Orders, key: 'Id'";
        }
        for (Route route : direct(plan, plans)) {
            String why = route.table.is(Table.Trait.DERIVED)
                    ? "it reads a query or a view. Name the tables behind its from, as in: follows legacy.Orders, key: 'Id'"
                    : log.blindSpot(route.table, route.columns);
            if (why != null) {
                return why;
            }
        }
        return null;
    }

    static List<Route> of(Plan plan, Plans plans, ChangeLog log) {
        List<Route> routes = direct(plan, plans);
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < routes.size() && !log.showsCascades(); i++) {
            Table child = routes.get(i).table;
            for (ForeignKey key : seen.add(child.name()) ? child.foreignKeys() : List.<ForeignKey>of()) {
                if (Stream.of(key.onDelete(), key.onUpdate()).anyMatch(action -> action.matches("CASCADE|SET .*"))) {
                    Table parent = plans.describe(
                            new Relation.Named(plan.migration.from().database(), key.parent()));
                    routes.add(new Route(plan, parent, parent.columns(key.parentColumns()), List.of()));
                }
            }
        }
        return routes;
    }

    private static List<Route> direct(Plan plan, Plans plans) {
        Select select = plan.feed.select;
        List<Route> routes = new ArrayList<>();
        if (plan.migration.follows().isEmpty() || !select.table().is(Table.Trait.DERIVED)) {
            routes.add(new Route(plan, select.table(), select.key(), select.key()));
        }
        plan.migration
                .follows()
                .forEach(followed -> routes.add(followed.origin().within(() -> {
                    if (followed.key().size() != select.key().size()
                            || !followed.table()
                                    .database()
                                    .equals(plan.migration.from().database())) {
                        throw new Mistake("follows takes a table of the from's database, and a column for each of "
                                + Column.names(select.key()) + ".");
                    }
                    Table table = plans.describe(followed.table()).reading(followed.key());
                    return new Route(plan, table, table.columns(followed.key()), select.key());
                })));
        for (Feed.Included included : plan.feed.includes) {
            List<Column> owner = IntStream.of(included.owner())
                    .mapToObj(select.columns()::get)
                    .toList();
            routes.add(new Route(plan, included.select().table(), included.by(), owner));
        }
        return routes;
    }

    /**
     * Adds the keys of the legacy rows that these events of its table touch.
     *
     * @param given the columns whose values the events hold
     * @return false if they may have touched others too
     */
    boolean touch(List<ChangeLog.Event> events, List<Column> given, Touched touched) {
        int[] positions = columns.stream().mapToInt(given::indexOf).toArray();
        Select select = plan.feed.select;
        boolean byKey = owner.equals(select.key());
        boolean own = byKey
                && columns.equals(owner)
                && table.name().equals(select.table().name());
        Set<Key> values = byKey ? touched.keys : new HashSet<>();
        boolean known = true;
        for (ChangeLog.Event event : events) {
            Key before = key(event.before(), positions);
            Key after = key(event.after(), positions);
            if (before == null && after == null) {
                known = false;
            } else if (owner.isEmpty()) {
                known &= before == null || before.equals(after);
            } else {
                values.add(before == null ? after : before);
                values.add(after == null ? before : after);
                if (own && before != null && after != null && !before.equals(after)) {
                    touched.rekey(before, after);
                }
            }
        }
        if (!byKey && !values.isEmpty()) {
            plan.feed.matching(select.only(select.key()), owner, values, (found, row) -> touched.keys.add(Key.of(row)));
        }
        return known;
    }

    private @Nullable Key key(@Nullable List<@Nullable Object> row, int[] positions) {
        if (row == null) {
            return null;
        }
        List<Column> typed = owner.isEmpty() ? columns : owner;
        @Nullable Object[] values = new Object[positions.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = typed.get(i).type().normalize(row.get(positions[i]));
        }
        return Key.of(values);
    }
}
