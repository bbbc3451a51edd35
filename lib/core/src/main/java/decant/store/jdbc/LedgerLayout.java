package decant.store.jdbc;

import java.util.List;

/** Where a vendor keeps the ledger's tables, and how it spells and locks them. */
public abstract class LedgerLayout {
    static final List<String> TABLES = List.of("accounts", "facts", "entries", "packs", "voids", "notes", "runs");

    /** What comes before each table's own name. */
    public String prefix() {
        return "decant_";
    }

    /** The column type of a key of up to {@link decant.store.Ledger#MOST_KEY_BYTES} and a few more. */
    public abstract String keyType();

    public abstract String bytesType();

    public String wholeType() {
        return "bigint";
    }

    /** The column type of text of any length or, if {@code brief}, of one word that can be grouped by. */
    public String textType(boolean brief) {
        return "text";
    }

    /** The statement that makes a table. */
    public abstract String createSql(String table, String columns, boolean temporary);

    /** Whether a rollback undoes a CREATE TABLE. */
    public boolean createsInTransaction() {
        return true;
    }

    /** A query that gives a row if the table exists. */
    public abstract String existsSql(String table);

    /** What ends the condition that picks an account's fence, so that those who wait for it are served in order. */
    public String inQueue(int account, boolean alone) {
        return "";
    }

    /** What follows the table's name in a query that share-locks its rows. */
    public String shareHint() {
        return "";
    }

    /** What ends such a query. */
    public abstract String forShare();

    /** Whether the table is the ledger's, as this store spells it. */
    final boolean owns(String table) {
        return table.startsWith(prefix()) && isLedger(table);
    }

    /** The same, in any store's spelling. */
    static boolean isLedger(String table) {
        return table.matches("decant[._](" + String.join("|", TABLES) + ")");
    }
}
