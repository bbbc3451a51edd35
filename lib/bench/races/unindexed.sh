# shellcheck shell=bash disable=SC2154
# Tables that lack the index or the key by which their rows are looked for.
rows=$((customers / 2))
load_unindexed() {
    fresh_my unindexed
    my unindexed --init-command="SET @rows = $rows" <lib/bench/sql/forum-legacy.sql >/dev/null
    my unindexed -e 'DROP INDEX PersonId ON Phone; DROP INDEX Voter ON Vote'
}
once unindexed load_unindexed
fresh_pg new
pg new -v "rows=$rows" -f lib/bench/sql/forum-new.sql -c 'ALTER TABLE visits DROP id'
forum=(lib/bench/projects/forum --db "legacy=$(my_url unindexed)" --db "target=$(pg_url new)")
for unused in files documents uploads; do
    forum+=(--db "$unused=csv:$work/none")
done

# there_and_back TITLE MIGRATION
there_and_back() {
    race "$1, $rows rows"
    timed run "${decant[@]}" run "${forum[@]}" --only "$2"
    (($(pg new -c "SELECT count(*) FROM $2") > rows * 8 / 10)) || die "$title: the run has left rows out."
    timed rollback "${decant[@]}" rollback --yes "${forum[@]}" --only "$2"
    (($(pg new -c "SELECT count(*) FROM $2") == 0)) || die "$title: the rollback has left rows."
}

there_and_back '`include` by text' contacts
there_and_back '`distinct`' votes
there_and_back 'A foreign key of a child' people
there_and_back 'A foreign key to its own table' replies
there_and_back 'A target without a key' visits
