package decant.store.jdbc;

import decant.store.Cells;
import decant.store.Cursor;
import decant.value.Malformed;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A streaming result set, with each column's decoder chosen once. */
public final class ResultCursor implements Cursor {
    private final Session session;
    private final PreparedStatement statement;
    private final ResultSet rows;
    private final Dialect.Decoder[] decoders;

    /** Reads an integer that a {@code long} holds. */
    public record Whole() implements Dialect.Decoder {
        @Override
        public @Nullable Object read(ResultSet row, int at) throws SQLException {
            long value = row.getLong(at);
            return value == 0 && row.wasNull() ? null : value;
        }

        private static void give(ResultSet row, int at, Cells cells) throws SQLException {
            long value = row.getLong(at);
            if (value == 0 && row.wasNull()) {
                cells.value(null);
            } else {
                cells.whole(value);
            }
        }
    }

    /** Reads text whose bytes the driver gives as UTF-8. */
    public record Utf8() implements Dialect.Decoder {
        @Override
        public @Nullable Object read(ResultSet row, int at) throws SQLException {
            String text = row.getString(at);
            if (text == null || text.indexOf('\uFFFD') < 0) {
                return text;
            }
            byte[] bytes = row.getBytes(at);
            return Malformed.textOr(bytes, 0, bytes.length);
        }

        private static void give(ResultSet row, int at, Cells cells) throws SQLException {
            byte[] bytes = row.getBytes(at);
            if (bytes == null) {
                cells.value(null);
            } else {
                cells.text(bytes);
            }
        }
    }

    public ResultCursor(Session session, Sql query, int fetchSize, List<Dialect.Decoder> decoders) throws SQLException {
        this.session = session;
        this.decoders = decoders.toArray(Dialect.Decoder[]::new);
        this.statement = session.prepare(query);
        statement.setFetchSize(query.mostRows() > 0 ? Math.min(fetchSize, query.mostRows()) : fetchSize);
        this.rows = statement.executeQuery();
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        try {
            if (!rows.next()) {
                return null;
            }
            @Nullable Object[] values = new Object[decoders.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = decoders[i].read(rows, i + 1);
            }
            return values;
        } catch (SQLException e) {
            throw session.translate(e);
        }
    }

    @Override
    public boolean next(Cells cells) {
        try {
            if (!rows.next()) {
                return false;
            }
            for (int i = 0; i < decoders.length; i++) {
                if (decoders[i] instanceof Whole) {
                    Whole.give(rows, i + 1, cells);
                } else if (decoders[i] instanceof Utf8) {
                    Utf8.give(rows, i + 1, cells);
                } else {
                    cells.value(decoders[i].read(rows, i + 1));
                }
            }
            return true;
        } catch (SQLException e) {
            throw session.translate(e);
        }
    }

    @Override
    public void close() {
        session.release(statement);
    }
}
