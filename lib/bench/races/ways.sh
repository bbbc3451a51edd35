# shellcheck shell=bash disable=SC2154
# Each feature through each way in, on a forum that has nothing in common with the shop. Each way has a target of its own.
need mongoimport '' mongo-tools
projects=lib/bench/projects
ways=('Driver, Groovy' 'Driver, Java' 'Java, by itself' JShell)

load_forum() {
    fresh_my "$forum"
    my "$forum" --init-command="SET @rows = $rows" <lib/bench/sql/forum-legacy.sql >/dev/null
    rm -rf "${work:?}/$forum" && mkdir "$work/$forum"
    my "$forum" --column-names -e 'SELECT * FROM Subscriber' | tr '\t' , >"$work/$forum/subscribers.csv"
    mongoimport --quiet --drop --uri "$DECANT_TEST_MONGO/$forum" -c subscribers --type csv --headerline "$work/$forum/subscribers.csv"
    make_uploads "$work/$forum/uploads" $((rows / 50))
}

made() { pg "$1" -c "SELECT count(*), sum(hashtext(t::text)) FROM made.$2 t"; }

databases_of() {
    databases=(--db "legacy=$(my_url "$forum")" --db "files=csv:$work/$forum/subscribers.csv" --db "documents=$DECANT_TEST_MONGO/$forum"
        --db "uploads=sqlite:$work/$forum/uploads.db" --db "target=$(pg_url "way$1")")
}

in_jshell() {
    timed JShell ./jbang explore $projects/forum "${databases[@]}" <<<"$1"$'\n/exit'
    ! grep -E 'error:|\|  (Error|Exception)' "$work/out" "$work/err" || die "$title: JShell has failed."
}

# feature TITLE MIGRATION JSHELL COMMAND [OPTION…]
feature() {
    race "$1, $rows rows"
    for way in 0 1 2 3; do
        databases_of $way
        case $way in
            0) timed "${ways[0]}" "${decant[@]}" "$4" $projects/forum "${@:5}" --only "$2" "${databases[@]}" ;;
            1) timed "${ways[1]}" "${decant[@]}" "$4" $projects/forum-java "${@:5}" --only "$2" "${databases[@]}" ;;
            2) timed "${ways[2]}" ./jbang $projects/forum-java/Alone.java "${2^}" "$4" "$work/$forum" "${@:5}" "${databases[@]}" ;;
            3) in_jshell "$3" ;;
        esac
        agrees made "way$way" "$2"
    done
}

# load TITLE MIGRATION [TABLES]: with the legacy tables that it reads, the peer does the same.
load() {
    feature "$1" "$2" "run(\"$2\")" run
    [[ -n ${3-} ]] || return 0
    echo "LOAD DATABASE FROM $(my_url "$forum") INTO $(pg_url way4) WITH $tuned, create no indexes
        INCLUDING ONLY TABLE NAMES MATCHING $3;" >"$work/pgloader.load"
    timed 'pgloader, then SQL' sh -c 'pgloader "$0" && psql -Xq -v ON_ERROR_STOP=1 "$@"' \
        "$work/pgloader.load" "$(pg_url way4)" -v "old=$forum" -v "$2=" -f lib/bench/sql/forum-reshape.sql
    agrees made way4 "$2"
}

# These compile what the timed starts need.
./jbang --quiet build $projects/forum-java/Alone.java
for _ in 1 2; do
    ./jbang $projects/forum-java/Alone.java People check >/dev/null 2>&1 || true
    ./jbang explore samples/supermarket <<<$'check()\n/exit' >/dev/null 2>&1
done

for rows in 1000 $((customers / 2)); do
    forum=forum_$rows
    once "$forum" load_forum
    for way in 0 1 2 3 4; do
        fresh_pg "way$way"
        pg "way$way" -v "rows=$rows" -f lib/bench/sql/forum-new.sql
    done
    databases_of 0
    "${decant[@]}" check $projects/forum "${databases[@]}" >/dev/null
    "${decant[@]}" check $projects/forum-java "${databases[@]}" >/dev/null

    load 'UUID keys, closures, `repair`, `child`' people "'Person'"
    feature '`check`' contacts 'check("contacts")' check
    feature '`--dry-run`' contacts 'decant().run(new RunOptions().only("contacts").dryRun(true))' run --dry-run
    load '`include`, `children`' contacts "'Person', 'Phone'"
    load '`idOf` a UUID, `lookup`' posts "'Post'"
    load '`idOf` its own table' replies "'Reply'"
    load 'A composite key' editions "'Edition'"
    load '`idOf`, composite and polymorphic' mentions "'Mention'"
    load '`distinct`' votes "'Vote'"
    load '`matchOn`' subscribers "'Subscriber'"
    load 'No key' visits "'Visit'"
    load 'A query' pages "'Visit'"
    load CSV imports
    load MongoDB signups
    load 'Artifacts, one in 50' books

    feature 'Running again' contacts 'run("contacts")' run
    feature '`verify`' contacts 'verify("contacts")' verify
    feature '`--keys`' posts 'decant().refresh("posts", List.of(1, 500, 1000))' run --keys 1 500 1000
    feature '`rollback`' contacts 'decant().rollback(List.of("contacts"), false)' rollback --yes

    statement="from legacy.Subscriber to target.mirror mode echo"
    race "A statement, $rows rows"
    databases_of 0
    timed "${ways[0]}" "${decant[@]}" exec -c "$statement" "${databases[@]}"
    agrees made way0 mirror
    databases_of 3
    in_jshell "exec(\"$statement\")"
    agrees made way3 mirror
done
