package decant.store.postgres;

import decant.store.jdbc.LedgerLayout;

/** The ledger has a schema of its own. */
final class PostgresLedgerLayout extends LedgerLayout {
    @Override
    public String prefix() {
        return "decant.";
    }

    @Override
    public String keyType() {
        return "bytea";
    }

    @Override
    public String bytesType() {
        return "bytea";
    }

    @Override
    public String createSql(String table, String columns, boolean temporary) {
        // Even IF NOT EXISTS needs the right to create schemas, which a user who was given this one may lack.
        return "DO 'BEGIN IF to_regnamespace(''decant'') IS NULL THEN CREATE SCHEMA decant; END IF; END';"
                + " CREATE TABLE IF NOT EXISTS " + table + " (" + columns + ")";
    }

    @Override
    public String existsSql(String table) {
        return "SELECT 1 WHERE to_regclass('" + table + "') IS NOT NULL";
    }

    /** Row locks let new sharers pass someone who waits to be alone, for ever. Advisory locks queue. */
    @Override
    public String inQueue(int account, boolean alone) {
        return " AND (SELECT true FROM pg_advisory_xact_lock" + (alone ? "(" : "_shared(") + PostgresStore.LOCK_CLASS
                + ", " + account + "))";
    }

    @Override
    public String forShare() {
        return " FOR SHARE";
    }
}
