package decant.store.sqlite;

import decant.store.Cells;
import decant.store.Cursor;
import decant.store.jdbc.Session;
import decant.store.jdbc.Sql;
import decant.value.Malformed;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.sqlite.core.Codes;
import org.sqlite.core.CoreStatement;
import org.sqlite.core.DB;
import org.sqlite.core.SafeStmtPtr;

/** Reads each cell by its own storage class. It asks the library itself, as the result set's getters cost twice as much. */
final class SqliteCursor implements Cursor {
    private final Session session;
    private final PreparedStatement statement;
    private final SafeStmtPtr pointer;
    private final ResultSet rows;
    private final List<UnaryOperator<Object>> forms;
    private final boolean utf8;

    /** @param forms what to make of each column's cells */
    SqliteCursor(Session session, Sql query, List<UnaryOperator<Object>> forms, boolean utf8) throws SQLException {
        this.session = session;
        this.forms = forms;
        this.utf8 = utf8;
        this.statement = session.prepare(query);
        this.pointer = statement.unwrap(CoreStatement.class).pointer;
        this.rows = statement.executeQuery();
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        try {
            return rows.next() ? pointer.safeRun(this::row) : null;
        } catch (SQLException e) {
            throw session.translate(e);
        }
    }

    @Override
    public boolean next(Cells cells) {
        try {
            boolean more = rows.next();
            if (more) {
                pointer.safeRunConsume((library, handle) -> give(library, handle, cells));
            }
            return more;
        } catch (SQLException e) {
            throw session.translate(e);
        }
    }

    @Override
    public void close() {
        session.release(statement);
    }

    private @Nullable Object[] row(DB library, long handle) throws SQLException {
        @Nullable Object[] values = new Object[forms.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = cell(library, handle, i, library.column_type(handle, i));
        }
        return values;
    }

    private void give(DB library, long handle, Cells cells) throws SQLException {
        for (int i = 0; i < forms.size(); i++) {
            int storage = library.column_type(handle, i);
            boolean plain = forms.get(i) == SqliteTypes.AS_STORED;
            if (plain && storage == Codes.SQLITE_INTEGER) {
                cells.whole(library.column_long(handle, i));
            } else if (plain && storage == Codes.SQLITE_TEXT && utf8) {
                cells.text(library.column_blob(handle, i));
            } else {
                cells.value(cell(library, handle, i, storage));
            }
        }
    }

    private @Nullable Object cell(DB library, long handle, int column, int storage) throws SQLException {
        Object cell = switch (storage) {
            case Codes.SQLITE_INTEGER -> library.column_long(handle, column);
            case Codes.SQLITE_FLOAT -> library.column_double(handle, column);
            case Codes.SQLITE_TEXT -> text(library, handle, column);
            case Codes.SQLITE_BLOB -> library.column_blob(handle, column);
            default -> null;
        };
        return cell == null ? null : forms.get(column).apply(cell);
    }

    private Object text(DB library, long handle, int column) throws SQLException {
        if (!utf8) {
            return library.column_text(handle, column);
        }
        byte[] bytes = library.column_blob(handle, column);
        return Malformed.textOr(bytes, 0, bytes.length);
    }
}
