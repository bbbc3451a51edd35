package decant.store.jdbc;

import decant.store.Column;
import decant.store.KeyRange;
import decant.store.Select;
import decant.store.Source;
import decant.store.Table;
import decant.value.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The SQL that reads a {@link Select}. */
final class Queries {
    private static final Column COUNT = Column.of("count", Types.BIGINT, "bigint");

    private final Dialect dialect;

    Queries(Dialect dialect) {
        this.dialect = dialect;
    }

    static Column count() {
        return COUNT;
    }

    Sql range(Select select, KeyRange range, long limit) {
        return limit(inKeyOrder(select, range), !select.key().isEmpty(), limit);
    }

    Sql nthKey(Select select, KeyRange range, int n) {
        Select keys = Select.of(select.table(), select.key(), select.key());
        return dialect.limit(inKeyOrder(keys, range), true, 1, n - 1L);
    }

    Sql sorted(Select select, long limit) {
        return limit(
                exactOrder(where(from(select), select), select), !order(select).isEmpty(), limit);
    }

    Sql none(Select select) {
        return where(from(select), select).add(" AND 1 = 0");
    }

    Sql count(Select select) {
        return where(dialect.from(new Sql("SELECT COUNT(*) FROM "), select.table()), select);
    }

    Sql highest(Table table, Column column, @Nullable Object ceiling) {
        String columnSql = dialect.qualify(table, column);
        Sql sql = dialect.from(new Sql("SELECT " + dialect.highest(columnSql, column) + " FROM "), table);
        if (ceiling != null) {
            dialect.compareSince(sql.add(" WHERE "), columnSql, column, "<=", ceiling);
        }
        return sql;
    }

    /** A union rather than an OR, so that each part can use its own index. */
    Sql changedKeys(Select select, KeyRange range, List<Source.Change> changes) {
        String key = String.join(", ", qualified(select, select.key()));
        Sql union = new Sql("(");
        union.join(" UNION ", changes.size() * 2, i -> {
            Source.Change change = changes.get(i / 2);
            within(
                    dialect.from(union.add("SELECT " + key + " FROM "), select.table())
                            .add(" WHERE 1 = 1"),
                    select,
                    range);
            touched(union.add(" AND "), select, change, i % 2 == 0);
        });
        Table keys = new Table(
                "changes",
                union.add(") " + Dialect.QUERY_ALIAS).text(),
                union.parameters(),
                select.key(),
                List.of(),
                List.of(),
                Set.of(Table.Trait.DERIVED),
                0);
        return sorted(Select.of(keys, select.key(), select.key()), 0);
    }

    /** See {@link decant.store.Transaction#joined}. SQLite compares by the collation on the left. */
    Table joined(Table table, List<Column> columns, Table parent, List<Column> referred) {
        List<Column> all = new ArrayList<>(table.columns());
        Sql sql = new Sql("(SELECT ");
        sql.join(", ", all.size(), i -> sql.add("c." + dialect.quote(all.get(i).name())));
        for (Column column : referred) {
            String name = "decant_referred_" + all.size();
            sql.add(", p." + dialect.quote(column.name()) + " AS " + dialect.quote(name));
            all.add(new Column(
                    name, column.type(), column.declared(), true, Column.Fill.NOTHING, null, column.collation()));
        }
        sql.add(" FROM " + table.sql() + " c JOIN " + parent.sql() + " p ON ")
                .join(
                        " AND ",
                        columns.size(),
                        i -> sql.add("p." + dialect.quote(referred.get(i).name()) + " = c."
                                + dialect.quote(columns.get(i).name())))
                .add(") " + Dialect.QUERY_ALIAS);
        return new Table(
                table.name(), sql.text(), List.of(), all, List.of(), List.of(), Set.of(Table.Trait.DERIVED), 0);
    }

    /** The start of a query, up to where its table follows: the columns, and any more that are given. */
    Sql columns(Select select, String moreColumns) {
        String columns = select.columns().stream()
                .map(column -> dialect.output(dialect.qualify(select.table(), column), column))
                .collect(Collectors.joining(", "));
        return new Sql("SELECT " + columns + moreColumns + " FROM ");
    }

    Sql from(Select select) {
        return dialect.from(columns(select, ""), select.table());
    }

    /** Adds a WHERE clause to which further conditions can be added with AND. */
    Sql where(Sql sql, Select select) {
        sql.add(" WHERE 1 = 1");
        select.where().forEach(condition -> sql.add(" AND (" + condition + "\n)"));
        Select.Slice slice = select.slice();
        if (slice != null) {
            String column = dialect.qualify(select.table(), slice.column());
            if (slice.from() != null) {
                dialect.compareSince(sql.add(" AND "), column, slice.column(), ">=", slice.from());
            }
            if (slice.until() != null) {
                dialect.compareSince(sql.add(" AND "), column, slice.column(), "<", slice.until());
            }
        }
        return sql;
    }

    /** Sorts by the key and, unless that is unique, by everything else. */
    Sql exactOrder(Sql sql, Select select) {
        String order = order(select);
        return order.isEmpty() ? sql : sql.add(" ORDER BY " + order);
    }

    static boolean isUnique(Select select) {
        return select.table().keys().stream().anyMatch(select.key()::containsAll);
    }

    private String order(Select select) {
        Stream<Column> rest = isUnique(select) ? Stream.empty() : select.columns().stream();
        return Stream.concat(select.key().stream(), rest)
                .distinct()
                .map(column -> dialect.exactOrder(dialect.qualify(select.table(), column), column))
                .filter(terms -> !terms.isEmpty())
                .collect(Collectors.joining(", "));
    }

    private Sql inKeyOrder(Select select, KeyRange range) {
        return within(where(from(select), select), select, range)
                .add(select.key().isEmpty() ? "" : " ORDER BY " + String.join(", ", qualified(select, select.key())));
    }

    private void touched(Sql sql, Select select, Source.Change change, boolean dated) {
        if (change.on().isEmpty()) {
            changed(sql, change, dated);
            return;
        }
        dialect.among(
                sql,
                qualified(select, List.copyOf(change.on().values())),
                change.on().keySet().stream()
                        .map(column -> dialect.qualify(change.table(), column))
                        .toList(),
                () -> changed(dialect.from(sql, change.table()).add(" WHERE "), change, dated));
    }

    private void changed(Sql sql, Source.Change change, boolean dated) {
        String column = dialect.qualify(change.table(), change.column());
        if (!dated) {
            sql.add("(" + dialect.undated(column, change.column()) + ")");
        } else if (change.from() == null) {
            sql.add("1 = 1");
        } else {
            dialect.compareSince(sql, column, change.column(), ">=", change.from());
        }
    }

    private Sql within(Sql sql, Select select, KeyRange range) {
        if (range.after() != null) {
            dialect.beyond(
                    sql.add(" AND "),
                    select,
                    qualified(select, select.key()),
                    range.after().values(),
                    true);
        }
        if (range.upTo() != null) {
            dialect.beyond(
                    sql.add(" AND "),
                    select,
                    qualified(select, select.key()),
                    range.upTo().values(),
                    false);
        }
        return sql;
    }

    private Sql limit(Sql sql, boolean ordered, long limit) {
        return limit == 0 ? sql : dialect.limit(sql, ordered, limit, null);
    }

    private List<String> qualified(Select select, List<Column> columns) {
        return columns.stream()
                .map(column -> dialect.qualify(select.table(), column))
                .toList();
    }
}
