package decant.store.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import decant.store.Column;
import decant.store.Insert;
import decant.store.Refused;
import decant.store.Table;
import decant.store.jdbc.Catalog;
import decant.store.jdbc.Session;
import decant.store.jdbc.StatementWriter;
import decant.value.IntegerType;
import decant.value.Weight;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Inserts many rows to a statement, and lets the server assign the ids. Any warning refuses the rows. */
final class MysqlWriter extends StatementWriter {
    /** A note on binary logging, which says nothing about the rows. */
    private static final int UNSAFE_FOR_BINLOG = 1592;

    record Settings(long idStep, long mostPacketBytes, boolean loadsData, boolean seesEveryTable) {}

    /** A value that was not known when its row went in. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Gap(int insert, @Nullable Object[] row, int position, Insert.Link link) {}

    private final Supplier<Settings> settings;

    MysqlWriter(Session session, Catalog catalog, Supplier<Settings> settings) {
        super(session, catalog);
        this.settings = settings;
    }

    @Override
    public void insert(List<Insert> together) {
        together.forEach(insert -> refuseOversized(insert.rows()));
        together.stream()
                .filter(insert -> insert.generated() >= 0 && !serverAssigns(insert))
                .forEach(this::fillFromDefault);
        Insert first = together.get(0);
        if (together.size() == 1
                && !first.followLinks()
                && first.table().foreignKeys().stream()
                        .noneMatch(key -> key.parent().equals(key.table()))) {
            boolean loadable = settings.get().loadsData() && !serverAssigns(first) && LoadData.suits(first);
            if (!loadable || !LoadData.attempt(session, first)) {
                insertRows(first);
            }
            return;
        }
        unchecked(() -> insertCycle(together));
        together.forEach(insert -> refuseOrphans(insert.table(), insert.columns(), insert.rows()));
    }

    @Override
    public void update(Table table, List<Column> key, List<Column> columns, List<@Nullable Object[]> rows) {
        refuseOversized(rows);
        super.update(table, key, columns, rows);
    }

    @Override
    protected String verb(String plain) {
        return plain;
    }

    @Override
    protected boolean seesEveryReferrer() {
        return settings.get().seesEveryTable();
    }

    @Override
    protected void unchecked(Runnable work) {
        session.execute("SET foreign_key_checks = 0");
        try {
            work.run();
        } finally {
            if (!session.discarded()) {
                session.execute("SET foreign_key_checks = 1");
            }
        }
    }

    @Override
    protected PreparedStatement prepareInsert(Connection connection, String sql, Insert insert) throws SQLException {
        return connection.prepareStatement(
                sql, serverAssigns(insert) ? Statement.RETURN_GENERATED_KEYS : Statement.NO_GENERATED_KEYS);
    }

    @Override
    protected void inserted(PreparedStatement statement, Insert insert, List<@Nullable Object[]> rows)
            throws SQLException {
        for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
            if (warning.getErrorCode() != UNSAFE_FOR_BINLOG) {
                throw warning;
            }
        }
        if (serverAssigns(insert)) {
            // The ids of a statement whose rows can be counted beforehand are allotted together.
            try (ResultSet ids = statement.getGeneratedKeys()) {
                ids.next();
                long id = ids.getLong(1);
                for (Object[] row : rows) {
                    row[insert.generated()] = id;
                    id += settings.get().idStep();
                }
            }
        }
    }

    /** Inserts with stand-ins for the ids that do not exist yet, and then puts those in. */
    private void insertCycle(List<Insert> together) {
        List<Gap> gaps = new ArrayList<>();
        List<Insert> inserts = together.stream()
                .sorted(Comparator.comparing(insert -> insert.generated() < 0))
                .toList();
        for (int n = 0; n < inserts.size(); n++) {
            Insert insert = inserts.get(n);
            insert.followLinks();
            for (Object[] row : insert.rows()) {
                for (int i = 0; i < row.length; i++) {
                    if (row[i] instanceof Insert.Link link) {
                        Column column = insert.columns().get(i);
                        row[i] = !column.nullable() && column.type() instanceof IntegerType integer
                                ? integer.max() - gaps.size()
                                : null;
                        gaps.add(new Gap(n, row, i, link));
                    }
                }
            }
            insertRows(insert);
        }
        gaps.forEach(gap -> gap.row()[gap.position()] = gap.link().value());
        gaps.stream().collect(Collectors.groupingBy(Gap::insert)).forEach((n, its) -> {
            Insert insert = inserts.get(n);
            // Every column is set, or ON UPDATE CURRENT_TIMESTAMP would change one.
            List<@Nullable Object[]> rows = its.stream()
                    .map(Gap::row)
                    .distinct()
                    .map(row -> Stream.concat(Stream.of(row[insert.generated()]), Stream.of(row))
                            .toArray())
                    .toList();
            update(insert.table(), List.of(insert.columns().get(insert.generated())), insert.columns(), rows);
        });
    }
    /** The server would answer an oversized packet by hanging up. */
    private void refuseOversized(List<@Nullable Object[]> rows) {
        long most = settings.get().mostPacketBytes();
        for (int i = 0; i < rows.size(); i++) {
            if (Weight.of(rows.get(i)) > most / 3
                    && Stream.of(rows.get(i))
                                    .mapToLong(MysqlWriter::packetBytes)
                                    .sum()
                            > most) {
                String reason = "is larger than the server's max_allowed_packet of " + most + " bytes";
                throw new Refused(reason, "", reason, i);
            }
        }
    }

    private static boolean serverAssigns(Insert insert) {
        return insert.generated() >= 0
                && insert.columns().get(insert.generated()).fill() == Column.Fill.SERIAL;
    }

    private static long packetBytes(@Nullable Object value) {
        return 32L
                + (value instanceof String text
                        ? text.getBytes(UTF_8).length
                        : value instanceof byte[] bytes ? bytes.length : 0);
    }
}
