# shellcheck shell=bash disable=SC2154
need bsdtar libarchive-tools libarchive
uploads=$((customers / 25))

once uploads make_uploads "$work/uploads" "$uploads"
new_books() { fresh_pg new && pg new -c 'CREATE TABLE books (id serial PRIMARY KEY, metadata text)'; }
digest_of_books() { pg new -c 'SELECT count(*), sum(hashtext(metadata)) FROM books'; }

race "$uploads mixed artifacts"
new_books
timed Decant "${decant[@]}" lib/bench/projects/artifacts --db "legacy=sqlite:$work/uploads.db" --db "target=$(pg_url new)"
agrees digest_of_books
new_books
timed '`bsdtar` loop, two at a time' bash -c 'for first in 1 2; do
    for ((n = first; n <= $2; n += 2)); do bsdtar -xOf "$1/$n" "*/metadata.json" && echo; done |
        psql -Xq "$0" -c "COPY books (metadata) FROM STDIN" &
done; wait' "$(pg_url new)" "$work/uploads" "$uploads"
agrees digest_of_books
