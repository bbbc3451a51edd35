# shellcheck shell=bash disable=SC2154
# The databases that the races share.

pg_url() { echo "${DECANT_TEST_POSTGRES%/*}/$1"; }
my_url() { echo "${DECANT_TEST_MYSQL%/*}/$1"; }

# pg DATABASE [PSQL_ARGUMENT…], my DATABASE [MARIADB_ARGUMENT…]
pg() { PGTZ=UTC PGOPTIONS=-cclient_min_messages=error psql -XqAt -v ON_ERROR_STOP=1 "$(pg_url "$1")" "${@:2}"; }
my() { mariadb --no-defaults -N --default-character-set=utf8mb4 -u root -h 127.0.0.1 -P "$(<"$work/servers/mariadb/port")" "$@"; }

fresh_pg() { pg postgres -c "DROP DATABASE IF EXISTS $1 WITH (FORCE)" -c "CREATE DATABASE $1"; }
fresh_my() { my mysql -e "DROP DATABASE IF EXISTS $1; CREATE DATABASE $1"; }

# No contender pays for the writes of the one before it.
settle() {
    pg postgres -c CHECKPOINT
    sync
}

load_shop() {
    fresh_my "$1"
    my "$1" --init-command="SET @customers = $customers" <"$workloads/shop-legacy.mariadb.sql"
}

# The shop in MariaDB, and copies of it in PostgreSQL and SQLite.
shop_in_mariadb() { once shop load_shop "$shop"; }
shop_in_postgres() { shop_in_mariadb; once shop-pg copy_shop_to_postgres; }
shop_in_sqlite() { shop_in_mariadb; once shop-sqlite copy_shop_to_sqlite; }

copy_shop_to_postgres() {
    fresh_pg "$shop"
    "${decant[@]}" copy -q "$(my_url "$shop")" "$(pg_url "$shop")" >/dev/null
    pg "$shop" -c 'DROP SCHEMA decant CASCADE' -c 'VACUUM ANALYZE'
}

copy_shop_to_sqlite() {
    rm -f "$work/$shop.db"
    sqlite3 "$work/$shop.db" <lib/bench/sql/shop.sql
    java -cp "$bench_classpath" decant.bench.BatchLoop "$(my_url "$shop")" "sqlite:$work/$shop.db" Customer Orders
}

# make_uploads FOLDER COUNT: archives, and FOLDER.db that lists them.
make_uploads() {
    rm -rf "$1" "$1.db"
    java -cp "$bench_classpath" decant.bench.Uploads "$1" "$2"
    sqlite3 "$1.db" "CREATE TABLE uploads (id INTEGER PRIMARY KEY, path TEXT);
        INSERT INTO uploads SELECT value, '$1/' || value FROM generate_series(1, $2)"
}

new_shop() {
    fresh_pg new
    pg new -f "$workloads/shop-new.postgres.sql"
}

# pgload SOURCE_URL TARGET_URL [OPTIONS]: writes pgloader's command file, and names it.
pgload() {
    echo "LOAD DATABASE FROM $1 INTO $2 ${3:+WITH $3};" >"$work/pgloader.load"
    echo "$work/pgloader.load"
}
# shellcheck disable=SC2034
tuned='workers = 4, concurrency = 1, batch rows = 25000, prefetch rows = 25000'

# digest_of_copy SCHEMA: the same for any faithful copy of the shop, whatever it calls and types its columns.
digest_of_copy() {
    pg new -c "SELECT count(*), sum(hashtext((a, b, c, d, e, f::int, g::numeric(12,2), h, i::timestamp, j::timestamp)::text))
            FROM $1.customer t (a, b, c, d, e, f, g, h, i, j)" \
        -c "SELECT count(*), sum(hashtext((a, b, c, d, e::numeric(12,2), f, g::timestamp, h::date)::text))
            FROM $1.orders t (a, b, c, d, e, f, g, h)"
}

digest_of_new_shop() {
    pg new -f lib/bench/sql/digest.sql
}

# The floor loads the finished rows from ready files, two streams at a time.
time_the_floor() {
    for table in users addresses orders; do
        for half in 0 1; do
            pg new -c "\copy (SELECT * FROM $table WHERE (id > (SELECT max(id) / 2 FROM $table))::int = $half) TO '$work/$table.$half' binary"
        done
    done
    new_shop
    timed 'Floor: COPY of the finished rows' bash -c 'for table in users addresses orders; do
        for half in 0 1; do psql -Xq "$0" -c "\copy $table FROM $1/$table.$half binary" & done; wait; done' "$(pg_url new)" "$work"
    rm "$work"/{users,addresses,orders}.[01]
}
