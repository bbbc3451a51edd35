package decant.store.sqlite;

import decant.store.Column;
import decant.store.Insert;
import decant.store.Ledger;
import decant.store.Table;
import decant.store.jdbc.Catalog;
import decant.store.jdbc.Session;
import decant.store.jdbc.Sql;
import decant.store.jdbc.StatementWriter;
import decant.value.Key;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has the file to itself, and so can number new rows on its own. */
final class SqliteWriter extends StatementWriter {
    private final Ledger ledger;

    SqliteWriter(Session session, Catalog catalog, Ledger ledger) {
        super(session, catalog);
        this.ledger = ledger;
    }

    static String highestIdFact(Table table) {
        return "highest id of " + table.name();
    }

    @Override
    public void insert(List<Insert> together) {
        Map<String, Long> highest = new HashMap<>();
        for (Insert insert : together) {
            if (insert.generated() >= 0
                    && insert.columns().get(insert.generated()).fill() == Column.Fill.SERIAL) {
                number(insert, highest);
            } else if (insert.generated() >= 0) {
                fillFromDefault(insert);
            }
        }
        highest.forEach((fact, id) -> ledger.putFacts(0, Map.of(fact, Key.of(id))));
        together.forEach(Insert::followLinks);
        Table table = together.get(0).table();
        boolean cyclic = together.size() > 1
                || table.foreignKeys().stream().anyMatch(key -> key.parent().equals(table.name()));
        if (cyclic) {
            unchecked(() -> together.forEach(this::insertRows));
        } else {
            insertRows(together.get(0));
        }
        if (cyclic || table.is(Table.Trait.DEFERRED_CHECKS)) {
            together.forEach(insert -> refuseOrphans(insert.table(), insert.columns(), insert.rows()));
        }
    }

    @Override
    public void update(Table table, List<Column> key, List<Column> columns, List<@Nullable Object[]> rows) {
        super.update(table, key, columns, rows);
        if (table.is(Table.Trait.DEFERRED_CHECKS)) {
            refuseOrphans(table, Stream.concat(key.stream(), columns.stream()).toList(), rows);
        }
    }

    @Override
    public boolean idsOutliveRollback() {
        return false;
    }

    /** There is no round trip to spare, and each batch prepares its statements anew. */
    @Override
    protected int mostRowsPerInsert() {
        return 32;
    }

    @Override
    protected String verb(String plain) {
        return plain + " OR ABORT";
    }

    @Override
    protected void unchecked(Runnable work) {
        session.execute("PRAGMA defer_foreign_keys = ON");
        try {
            work.run();
        } finally {
            session.execute("PRAGMA defer_foreign_keys = OFF");
        }
    }

    @Override
    protected String dropIndexSql(Table table, String index) {
        return "DROP INDEX " + index;
    }

    /** SQLite would hand out the id of a deleted last row again, while the ledger still maps a legacy key to it. */
    private void number(Insert insert, Map<String, Long> highest) {
        Table table = insert.table();
        Column column = insert.columns().get(insert.generated());
        Sql sql = new Sql("SELECT MAX(" + dialect.quote(column.name()) + ") FROM " + table.sql());
        if (SqliteCatalog.AUTOINCREMENT.equals(column.defaultSql())) {
            sql.add(" UNION ALL SELECT seq FROM sqlite_sequence WHERE name = ").bind(table.name());
        }
        List<@Nullable Object> used = session.values(sql, column);
        Key given = ledger.fact(0, highestIdFact(table));
        used.add(given == null ? null : given.first());
        used.add(highest.get(highestIdFact(table)));
        long id = used.stream()
                .filter(Objects::nonNull)
                .mapToLong(Long.class::cast)
                .reduce(0, Math::max);
        for (Object[] row : insert.rows()) {
            row[insert.generated()] = ++id;
        }
        highest.put(highestIdFact(table), id);
    }
}
