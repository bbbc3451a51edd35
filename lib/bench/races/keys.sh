# shellcheck shell=bash disable=SC2154
# More text keys than the default heap caches, and children that refer to them in scattered order.
parents=$((6 * customers))
load_keys() {
    fresh_my keyed
    my keyed -e "CREATE TABLE parent (code CHAR(16) PRIMARY KEY, n INT); CREATE TABLE child (id INT PRIMARY KEY, code CHAR(16));
        INSERT INTO parent SELECT CONCAT('K', LPAD(seq, 15, '0')), seq FROM seq_1_to_$parents;
        INSERT INTO child SELECT seq, CONCAT('K', LPAD(1 + CRC32(seq) % $parents, 15, '0')) FROM seq_1_to_$((2 * customers))"
}
once keys load_keys
digest_of_children() { pg new -c 'SELECT count(*), sum(hashtext((c.id, n)::text)) FROM children c JOIN parents p ON p.id = parent_id'; }

race "$parents parents with text keys, and a third as many children"
for heap in 320m 2g; do
    fresh_pg new
    pg new -c 'CREATE TABLE parents (id bigserial PRIMARY KEY, n int); CREATE TABLE children (id int PRIMARY KEY, parent_id bigint)'
    timed "A heap of $heap" env JDK_JAVA_OPTIONS=-Xmx$heap "${decant[@]}" lib/bench/projects/keys \
        --db "legacy=$(my_url keyed)" --db "target=$(pg_url new)"
    agrees digest_of_children
done
