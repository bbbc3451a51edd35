package decant.store.postgres;

import static java.util.Objects.requireNonNull;

import decant.store.Column;
import decant.store.Cursor;
import decant.store.Delete;
import decant.store.Insert;
import decant.store.Refused;
import decant.store.Table;
import decant.store.jdbc.Session;
import decant.store.jdbc.Sql;
import decant.store.jdbc.Writer;
import decant.value.Bytes;
import decant.value.Conversion;
import decant.value.Fingerprint;
import decant.value.IntegerType;
import decant.value.Key;
import decant.value.Types;
import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Inserts by binary COPY. What COPY cannot do directly goes through a temporary table and one statement. */
final class PostgresWriter extends Writer {
    private static final byte[] SIGNATURE = {'P', 'G', 'C', 'O', 'P', 'Y', '\n', -1, '\r', '\n', 0};
    private static final int FLUSH_BYTES = 64 << 10;

    PostgresWriter(Session session) {
        super(session);
    }

    @Override
    public void insert(List<Insert> together) {
        together.stream().filter(insert -> insert.generated() >= 0).forEach(this::reserve);
        together.forEach(Insert::followLinks);
        Insert first = together.get(0);
        if (together.size() == 1 && first.columns().stream().allMatch(PostgresTypes::isNative)) {
            copy(
                    first.table(),
                    first.table().sql() + " (" + dialect.quoteAll(first.columns()) + ")",
                    first.columns(),
                    first.rows());
            return;
        }
        // Foreign keys are checked when the statement ends, so one statement can close a cycle.
        List<String> statements = new ArrayList<>();
        for (Insert insert : together) {
            String stage = stage(insert.table(), statements.size(), insert.columns(), insert.rows());
            String values = IntStream.range(0, insert.columns().size())
                    .mapToObj(i -> staged(insert.columns(), i))
                    .collect(Collectors.joining(", "));
            statements.add("INSERT INTO " + insert.table().sql() + " (" + dialect.quoteAll(insert.columns())
                    + ") OVERRIDING SYSTEM VALUE SELECT " + values + " FROM " + stage);
        }
        int rows = together.stream().mapToInt(insert -> insert.rows().size()).sum();
        expect(first.table(), runAsOne(together.size() == 1 ? first.table() : null, statements), rows);
    }

    /** One COPY takes them all, unless they must be staged, or a trigger could drop a row that is never counted. */
    @Override
    public long relay(Cursor rows, Table table, List<Column> columns, Conversion conversion) {
        if (table.is(Table.Trait.TRIGGERS) || !columns.stream().allMatch(PostgresTypes::isNative)) {
            return super.relay(rows, table, columns, conversion);
        }
        String into = table.sql() + " (" + dialect.quoteAll(columns) + ")";
        Bytes out = new Bytes(FLUSH_BYTES * 2);
        if (rows.unwrap() instanceof CopyCursor from && from.spells(columns) && !conversion.shifts()) {
            long written = copy(table, into, out, () -> from.pass(out));
            // Having seen its end, the cursor gives its connection back.
            rows.next();
            return written;
        }
        CopyCells cells = new CopyCells(columns, conversion, out.put(SIGNATURE).putLong(0));
        long written = copy(table, into, out, () -> cells.take(rows));
        expect(table, written, Math.toIntExact(cells.rows()));
        return written;
    }

    @Override
    public void update(Table table, List<Column> key, List<Column> columns, List<@Nullable Object[]> rows) {
        List<Column> all = Stream.concat(key.stream(), columns.stream()).toList();
        Sql sql = new Sql("UPDATE " + table.sql() + " AS decant_row SET ");
        sql.join(
                ", ",
                columns.size(),
                i -> sql.add(dialect.quote(columns.get(i).name()) + " = " + staged(all, key.size() + i)));
        sql.add(" FROM " + stage(table, 0, all, rows) + " WHERE ");
        sql.join(
                " AND ",
                key.size(),
                i -> sql.add("decant_row." + dialect.quote(key.get(i).name()) + " = " + staged(all, i)));
        expect(table, runAsOne(table, List.of(sql.text())), rows.size());
    }

    @Override
    protected void deleteByKey(List<Delete> together) {
        List<String> statements = new ArrayList<>();
        for (Delete delete : together) {
            List<Column> key = delete.key();
            Sql sql = new Sql("DELETE FROM " + delete.table().sql() + " AS decant_row USING ");
            dialect.keyTable(sql, key, delete.keys().stream().map(Key::values).toList());
            sql.add(" WHERE ")
                    .join(
                            " AND ",
                            key.size(),
                            i -> sql.add(
                                    "decant_row." + dialect.quote(key.get(i).name()) + " = decant_" + i));
            statements.add(sql.text());
        }
        runAsOne(null, statements);
    }

    @Override
    public String deferredChecks() {
        return "SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED; ";
    }

    /** An index is in its table's schema. */
    @Override
    protected String dropIndexSql(Table table, String index) {
        return "DROP INDEX " + table.sql().replaceFirst("\\.(\"([^\"]|\"\")*\"|[^.\"]+)$", ".") + index;
    }

    /** Draws the ids beforehand, so that parents and children can both be copied. */
    private void reserve(Insert insert) {
        Column column = insert.columns().get(insert.generated());
        if (column.type() instanceof IntegerType) {
            // One value is much quicker to send than a row for each id.
            Sql sql = new Sql("SELECT string_agg(int8send((" + column.defaultSql() + ")::" + column.declared()
                    + "), '') FROM generate_series(1, " + insert.rows().size() + ")");
            ByteBuffer ids = ByteBuffer.wrap((byte[]) requireNonNull(
                    session.values(sql, Column.of("ids", Types.BYTES, "bytea")).get(0)));
            insert.rows().forEach(row -> row[insert.generated()] = ids.getLong());
            return;
        }
        String value = dialect.output("(" + column.defaultSql() + ")::" + column.declared(), column);
        Iterator<@Nullable Object> ids = session.values(
                        new Sql("SELECT " + value + " FROM generate_series(1, "
                                + insert.rows().size() + ")"),
                        column)
                .iterator();
        insert.rows().forEach(row -> row[insert.generated()] = ids.next());
    }

    /** Runs the statements as one, and gives the number of rows that they changed. */
    private long runAsOne(@Nullable Table table, List<String> statements) {
        if (statements.size() == 1) {
            return session.writing(table, connection -> dialect.execute(connection, statements.get(0)));
        }
        Sql sql = new Sql("WITH ");
        sql.join(
                ", ",
                statements.size(),
                i -> sql.add("decant_step" + i + " AS (" + statements.get(i) + " RETURNING 1)"));
        sql.add(" SELECT ").join(" + ", statements.size(), i -> sql.add("(SELECT count(*) FROM decant_step" + i + ")"));
        return session.writing(table, connection -> {
            try (PreparedStatement statement = session.prepare(sql);
                    ResultSet count = statement.executeQuery()) {
                count.next();
                return count.getLong(1);
            }
        });
    }

    /** Copies the rows into a temporary table that the connection keeps for rows of this form, and names it. */
    private String stage(Table table, int ordinal, List<Column> columns, List<@Nullable Object[]> rows) {
        String definition = IntStream.range(0, columns.size())
                .mapToObj(i -> "decant_" + i + " " + PostgresTypes.carrier(columns.get(i)))
                .collect(Collectors.joining(", "));
        String name = "decant_stage_" + Long.toHexString(Fingerprint.of(definition)) + "_" + ordinal;
        session.execute("CREATE TEMP TABLE IF NOT EXISTS " + name + " (" + definition
                + ") ON COMMIT DELETE ROWS; DELETE FROM " + name);
        try {
            copy(table, name, columns, rows);
        } catch (Refused e) {
            String staged = e.column().replaceFirst(".*\\.decant_", "");
            String column = staged.matches("\\d+")
                    ? table.name() + "." + columns.get(Integer.parseInt(staged)).name()
                    : "";
            throw new Refused(e.reason(), column, e.detail(), e.row());
        }
        return name;
    }

    private static String staged(List<Column> columns, int position) {
        Column column = columns.get(position);
        return "decant_" + position + (PostgresTypes.isNative(column) ? "" : "::" + PostgresTypes.castType(column));
    }

    private void copy(Table table, String into, List<Column> columns, List<@Nullable Object[]> rows) {
        BinaryFormat[] formats = columns.stream().map(BinaryFormat::of).toArray(BinaryFormat[]::new);
        Bytes out = new Bytes(Math.min(FLUSH_BYTES * 2, 256 * rows.size()))
                .put(SIGNATURE)
                .putLong(0);
        Iterator<@Nullable Object[]> rest = rows.iterator();
        long written = copy(table, into, out, () -> {
            if (!rest.hasNext()) {
                out.putShort(-1);
                return false;
            }
            write(rest.next(), formats, out);
            return true;
        });
        expect(table, written, rows.size());
    }

    private static void write(@Nullable Object[] row, BinaryFormat[] formats, Bytes out) {
        out.putShort(formats.length);
        for (int i = 0; i < formats.length; i++) {
            formats[i].writeField(row[i], out);
        }
    }

    private static boolean fill(Bytes out, BooleanSupplier add) {
        while (out.size() < FLUSH_BYTES) {
            if (!add.getAsBoolean()) {
                return false;
            }
        }
        return true;
    }

    /** Sends the buffer as {@code add} fills it, until that says that no more is to come. */
    private long copy(Table table, String into, Bytes out, BooleanSupplier add) {
        return session.writing(table, connection -> {
            CopyIn copy = connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY " + into + " FROM STDIN (FORMAT binary)");
            try {
                for (boolean more = true; more; out.clear()) {
                    more = fill(out, add);
                    copy.writeToCopy(out.array(), 0, out.size());
                }
            } catch (RuntimeException | Error e) {
                copy.cancelCopy();
                throw e;
            }
            return copy.endCopy();
        });
    }
}
