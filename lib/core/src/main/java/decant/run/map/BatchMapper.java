package decant.run.map;

import static java.util.Objects.requireNonNull;

import decant.artifact.RowScope;
import decant.run.ledger.Books;
import decant.run.plan.Plan;
import decant.run.read.Feed;
import decant.run.read.Legacy;
import decant.run.work.Crew;
import decant.store.Column;
import decant.store.Sequential;
import decant.value.Document;
import decant.value.Key;
import decant.value.Numbers;
import decant.value.ObjectId;
import decant.value.Row;
import decant.value.TextType;
import decant.value.Texts;
import decant.value.Times;
import decant.value.Weight;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Maps a batch of legacy rows, having fetched what they need from the source in one go. Not thread-safe. */
public final class BatchMapper {
    private final Feed feed;
    private final Supplier<RowMapper> mappers;
    private final RowMapper own;
    private final List<Legacy> rows;
    private final List<Map<Key, List<Row>>> included = new ArrayList<>();
    private final Map<Key, List<Legacy>> duplicates = new HashMap<>();
    private final Map<Key, Optional<Key>> winners = new ConcurrentHashMap<>();
    private final Queue<Mapped> early = new ArrayDeque<>();
    private @Nullable Crew helpers;
    private long includedWeight;
    private long weightOfLast;
    private int next;

    public BatchMapper(Plan plan, Books books, List<Legacy> rows, @Nullable List<String> steps) {
        this.feed = plan.feed;
        this.mappers = () -> new RowMapper(plan, books, steps);
        this.own = mappers.get();
        this.rows = rows;
        if (feed.distinct.length > 0) {
            findDuplicates();
        }
        feed.includes.forEach(this::fetch);
    }

    public static List<Mapped> mapAll(Plan plan, Books books, List<Legacy> rows) {
        return new BatchMapper(plan, books, rows, null).next(Long.MAX_VALUE);
    }

    /** Lets idle workers take rows that wait for downloads, so that even one batch has several under way. */
    public BatchMapper helpedBy(Crew crew) {
        helpers = crew;
        return this;
    }

    /** Maps further rows until they weigh about so much: a small row can give large ones. */
    public List<Mapped> next(long bytes) {
        List<Mapped> mapped = new ArrayList<>(rows.size() - next);
        long weight = 0;
        long read = 0;
        for (; next < rows.size() && weight < bytes; next++) {
            Mapped row = mapNext();
            weight += row.weight();
            read += rows.get(next).weight();
            mapped.add(row);
        }
        weightOfLast = Math.max(weight, 2 * (read + includedWeight * mapped.size() / Math.max(1, rows.size())));
        return mapped;
    }

    public boolean ended() {
        return next == rows.size();
    }

    /** What the rows last mapped weigh in a batch: as they were read, twice over, or as they came out. */
    public long weightOfLast() {
        return weightOfLast;
    }

    /** The row as its script sees it. */
    public Row row(@Nullable Object[] values) {
        if (included.isEmpty()) {
            return new Row(feed.heading, values);
        }
        @Nullable Object[] all = Arrays.copyOf(values, values.length + included.size());
        for (int i = 0; i < included.size(); i++) {
            Map<Key, List<Row>> byOwner = included.get(i);
            List<Key> keys = ownerKeys(feed.includes.get(i), values);
            all[values.length + i] = keys.size() == 1
                    ? byOwner.getOrDefault(keys.get(0), List.of())
                    : keys.stream()
                            .flatMap(key -> byOwner.getOrDefault(key, List.of()).stream())
                            .toList();
        }
        return new Row(feed.heading, all);
    }

    private Mapped mapNext() {
        if (helpers != null && RowScope.hasDownloaded() && early.isEmpty()) {
            early.addAll(helpers.share(rows.subList(next, rows.size()), row -> map(row, mappers.get())));
        }
        return early.isEmpty() ? map(rows.get(next), own) : early.remove();
    }

    private Mapped map(Legacy legacy, RowMapper mapper) {
        Object[] values = legacy.values();
        if (values != null && values[values.length - 1] instanceof Pair pair) {
            return pair.map(legacy.key(), () -> mapValues(legacy, mapper));
        }
        Sequential.Place place = legacy.place();
        if (place == null) {
            return mapValues(legacy, mapper);
        }
        String flaw = place.flaw();
        return (flaw == null
                        ? mapValues(legacy, mapper)
                        : Mapped.rejected(legacy.key(), Rejection.note("", null, flaw, flaw + ".")))
                .at(place);
    }

    private Mapped mapValues(Legacy legacy, RowMapper mapper) {
        Object[] values = legacy.values();
        if (values == null) {
            return Mapped.gone(legacy.key());
        }
        if (legacy.twin()) {
            String reason = "has the same key as another legacy row";
            return Mapped.rejected(
                    legacy.key(),
                    Rejection.note("", null, reason, reason + ". Key the source by columns that are unique."));
        }
        Mapped mapped = mapper.map(legacy.key(), row(values));
        List<Legacy> alike = duplicates.isEmpty() || mapped.kind() == Mapped.Kind.SKIPPED
                ? null
                : duplicates.get(Key.at(values, feed.distinct));
        if (alike == null) {
            return mapped;
        }
        Key winner = winners.computeIfAbsent(Key.at(values, feed.distinct), absent -> winner(alike, mapper))
                .orElse(legacy.key());
        if (winner.equals(legacy.key()) || isAhead(legacy.key(), winner, alike)) {
            return mapped.winningOver(alike.stream()
                    .map(Legacy::key)
                    .filter(key -> !key.equals(legacy.key()))
                    .toList());
        }
        return Mapped.skipped(legacy.key(), "duplicate", winner);
    }

    /** The best of the duplicates that the script accepts. */
    private Optional<Key> winner(List<Legacy> ranked, RowMapper mapper) {
        return ranked.stream()
                .filter(row ->
                        mapper.map(row.key(), row(requireNonNull(row.values()))).kind() == Mapped.Kind.ROWS)
                .map(Legacy::key)
                .findFirst();
    }

    /** A row that would have won, had the script accepted it, is reported as a reject and not as a duplicate. */
    private static boolean isAhead(Key key, Key winner, List<Legacy> ranked) {
        List<Key> keys = ranked.stream().map(Legacy::key).toList();
        return keys.contains(key) && keys.indexOf(key) < keys.indexOf(winner);
    }

    private void findDuplicates() {
        List<Column> by =
                IntStream.of(feed.distinct).mapToObj(feed.select.columns()::get).toList();
        Set<Key> keys = present(rows.stream())
                .map(values -> Key.at(values, feed.distinct))
                .filter(BatchMapper::hasNoNull)
                .collect(Collectors.toSet());
        feed.matching(
                feed.select,
                by,
                keys,
                (key, values) -> duplicates
                        .computeIfAbsent(key, absent -> new ArrayList<>(1))
                        .add(new Legacy(Key.at(values, feed.key), values, false)));
        duplicates.values().removeIf(alike -> alike.size() < 2);
        Comparator<Legacy> newestFirst = Comparator.comparing(this::age, Comparator.reverseOrder());
        duplicates.values().forEach(alike -> alike.sort(newestFirst.thenComparing(Legacy::key)));
    }

    /** Sorts as times and numbers do, with NULL and unreadable times as the oldest. */
    private Key age(Legacy row) {
        Object value = feed.newest < 0 ? null : requireNonNull(row.values())[feed.newest];
        Object time = value == null || value instanceof Number ? null : Times.parse(Texts.show(value));
        if (time != null) {
            Instant instant = time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) time;
            return Key.of(instant.getEpochSecond(), instant.getNano());
        }
        if (value instanceof Number number && !Numbers.isNanOrInfinite(number)) {
            BigDecimal whole = Numbers.decimal(number).setScale(0, RoundingMode.FLOOR);
            return Key.of(
                    whole.longValue(),
                    Numbers.decimal(number).subtract(whole).movePointRight(18).longValue());
        }
        boolean dated = !(value instanceof ObjectId)
                && feed.newest >= 0
                && !(feed.select.columns().get(feed.newest).type() instanceof TextType);
        return Key.of(dated ? null : value);
    }

    private void fetch(Feed.Included include) {
        Stream<Legacy> owners =
                Stream.concat(rows.stream(), duplicates.values().stream().flatMap(List::stream));
        Set<Key> keys = present(owners)
                .flatMap(values -> ownerKeys(include, values).stream())
                .filter(BatchMapper::hasNoNull)
                .collect(Collectors.toSet());
        Map<Key, List<Object[]>> found = new HashMap<>();
        include.source().matching(include.select(), include.by(), keys, false, (key, values) -> {
            includedWeight += Weight.of(values);
            found.computeIfAbsent(key, absent -> new ArrayList<>(2)).add(values);
        });
        int[] order = include.select().positions(include.select().key());
        Map<Key, List<Row>> byOwner = new HashMap<>();
        found.forEach((key, list) -> {
            list.sort(Comparator.comparing(values -> Key.at(values, order)));
            byOwner.put(
                    key,
                    list.stream()
                            .map(values -> new Row(include.heading(), values))
                            .toList());
        });
        included.add(byOwner);
    }

    /** There is one, unless a document's array refers to several rows. */
    private static List<Key> ownerKeys(Feed.Included include, @Nullable Object[] values) {
        if (include.owner().length == 1 && values[include.owner()[0]] instanceof Document.Items items) {
            return items.stream()
                    .map(item -> Key.of(include.by().get(0).type().normalize(item)))
                    .toList();
        }
        @Nullable Object[] key = new Object[include.owner().length];
        for (int i = 0; i < key.length; i++) {
            key[i] = include.by().get(i).type().normalize(values[include.owner()[i]]);
        }
        return List.of(Key.of(key));
    }

    private static Stream<@Nullable Object[]> present(Stream<Legacy> rows) {
        return rows.map(Legacy::values).filter(Objects::nonNull);
    }

    private static boolean hasNoNull(Key key) {
        return !key.values().contains(null);
    }
}
