# shellcheck shell=bash disable=SC2154
shop_in_mariadb
empty_tables() {
    fresh_pg new
    sed 's/DATETIME/timestamp/g' lib/bench/sql/shop.sql | pg new
}
project=(run lib/bench/projects/spark --db "legacy=$(my_url "$shop")" --db "target=$(pg_url new)")
master="local[$(nproc)]"
export SPARK_LOCAL_IP=127.0.0.1
# The first start fetches Spark, compiles against it, and archives its classes.
warm_spark() {
    empty_tables
    "${decant[@]}" "${project[@]}" --spark "$master" -q >/dev/null
    ./jbang --quiet build lib/bench/SparkJdbc.java
}
((round > 1)) || warm_spark

race "The shop's two tables on Spark, $master"
empty_tables
timed Decant "${decant[@]}" "${project[@]}" --spark "$master"
agrees digest_of_copy public
empty_tables
timed "Spark's JDBC read and write" ./jbang lib/bench/SparkJdbc.java "$master" \
    "jdbc:$(my_url "$shop" | sed 's/root@//')?permitMysqlScheme&user=root" "jdbc:postgresql://$(pg_url new | sed 's/.*@//')?user=postgres" \
    Customer CustomerId $((3 * customers)) Orders OrderId $((4 * customers))
agrees digest_of_copy public
empty_tables
timed 'Decant, without Spark' "${decant[@]}" "${project[@]}"
agrees digest_of_copy public

# A rule that looks at each row takes the scripts through batches, as any reshaping does.
rm -rf "$work/project" && cp -r lib/bench/projects/spark "$work/project"
sed -i "s/^    from .*/&\n    require('has a customer') { it.customerId > 0 }/" "$work/project/migrations/shop.groovy"
empty_tables
timed 'Decant, with a rule in each script' "${decant[@]}" run "$work/project" "${project[@]:2}" --spark "$master"
agrees digest_of_copy public
