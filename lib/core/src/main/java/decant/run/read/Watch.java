package decant.run.read;

import decant.mapping.Since;
import decant.store.Column;
import decant.store.Source;
import decant.store.Table;
import decant.value.BadValue;
import decant.value.Conversion;
import decant.value.DateType;
import decant.value.DecimalType;
import decant.value.DynamicType;
import decant.value.FieldType;
import decant.value.IntegerType;
import decant.value.Mistake;
import decant.value.Numbers;
import decant.value.Texts;
import decant.value.Times;
import decant.value.TimestampType;
import decant.value.Type;
import decant.value.Types;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.zone.ZoneRules;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@code since} column: how its position is taken, and which rows have changed after one. */
public record Watch(Since since, Table table, Column column, Map<Column, Column> on) {
    private static final long DEFAULT_SECONDS = 300;
    private static final long DEFAULT_IDS = 1000;
    private static final Duration CLOCK_CHANGE = Duration.ofHours(2);

    static Watch of(Since since, Table table, Map<Column, Column> on) {
        Column column = since.origin().within(() -> table.column(since.column()));
        Type type = column.type();
        // SQLite keeps times in columns of any declared type.
        boolean usable = type instanceof TimestampType
                || type instanceof DateType
                || type instanceof IntegerType
                || type instanceof DynamicType
                || type instanceof FieldType
                || (type instanceof DecimalType decimal && decimal.scale() == 0)
                || (type.equals(Types.TEXT) && column.collation() == null);
        if (!usable) {
            throw since.origin()
                    .mistake("since needs a time or a rising id, and %s is %s."
                            .formatted(column.name(), column.declared()));
        }
        return new Watch(since, table, column, on);
    }

    /** The position now. Times in the future are left out, or one such row would hide every change until then. */
    public @Nullable Object position(Source source) {
        Object highest = source.highest(table, column, isTime() ? now(source) : null);
        boolean number = !isTime() || (isField() && highest instanceof Number);
        return highest == null || number ? highest : Times.parse(Texts.of(highest));
    }

    /** The rows that may have changed after the position was taken. */
    public Source.Change changesAfter(@Nullable Object position, Source source) {
        if (position == null) {
            return new Source.Change(table, column, null, on);
        }
        if (!isTime() || position instanceof Number) {
            BigDecimal from = Numbers.decimal(position)
                    .subtract(BigDecimal.valueOf(Objects.requireNonNullElse(since.overlap(), DEFAULT_IDS)));
            return new Source.Change(table, column, Types.BIGINT.normalize(from), on);
        }
        Duration overlap = Duration.ofSeconds(Objects.requireNonNullElse(since.overlap(), DEFAULT_SECONDS));
        Object from = position instanceof LocalDateTime local
                ? local.minus(overlap).minus(clocksWentBack(local, source.zone()))
                : ((Instant) position).minus(overlap);
        return new Source.Change(
                table, column, column.type() instanceof DateType ? LocalDate.from((TemporalAccessor) from) : from, on);
    }

    /** One end of a slice, from what the user typed. */
    public @Nullable Object bound(@Nullable String text, Source source) {
        try {
            if (text == null || !isTime() || (isField() && text.matches("\\d+"))) {
                return text == null ? null : Numbers.whole(text);
            }
            ZoneId zone = zone(source);
            return (isZoned() ? Types.INSTANT : Types.TIMESTAMP).convert(text, new Conversion(zone, zone, note -> {}));
        } catch (BadValue e) {
            throw new Mistake("'%s' %s. To slice by %s, write %s."
                    .formatted(
                            text,
                            e.reason(),
                            column.name(),
                            isTime() ? "a time such as 2024-03-01 or 2024-03-01T09:30:00" : "a whole number"));
        }
    }

    private boolean isTime() {
        return !(column.type() instanceof IntegerType || column.type() instanceof DecimalType);
    }

    /** In a collection, only the values tell whether it holds times or numbers. */
    private boolean isField() {
        return column.type() instanceof FieldType;
    }

    private boolean isZoned() {
        return isField() || (column.type() instanceof TimestampType timestamp && timestamp.zoned());
    }

    private Object now(Source source) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
        return isZoned() ? now : LocalDateTime.ofInstant(now, zone(source));
    }

    private static ZoneId zone(Source source) {
        return Objects.requireNonNullElse(source.zone(), ZoneOffset.UTC);
    }

    /** Around the end of daylight saving, a later change can bear an earlier time. */
    private static Duration clocksWentBack(LocalDateTime position, @Nullable ZoneId zone) {
        if (zone == null) {
            return Duration.ZERO;
        }
        ZoneRules rules = zone.getRules();
        int before = rules.getOffset(position.minus(CLOCK_CHANGE)).getTotalSeconds();
        return Duration.ofSeconds(Math.max(
                0, before - rules.getOffset(position.plus(CLOCK_CHANGE)).getTotalSeconds()));
    }
}
