package decant.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Hashes of converted values. The ledger stores them, so what is fed to the hash is part of its format. */
public final class Fingerprint {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private Fingerprint() {}

    public static long of(@Nullable Object[] row, int[] positions) {
        long hash = 0;
        for (int position : positions) {
            hash = next(hash, of(row[position]));
        }
        return hash;
    }

    /** Equal for values that are the same to a column, such as 1.5 and 1.50. */
    public static long of(@Nullable Object value) {
        if (value == null) {
            return 0;
        }
        if (value instanceof String text) {
            return ofText(text.getBytes(UTF_8));
        }
        if (value instanceof Long whole) {
            return HASHER.hashLongLongToLong(2, whole);
        }
        if (value instanceof Instant instant) {
            return HASHER.hashLongLongLongToLong(3, instant.getEpochSecond(), instant.getNano());
        }
        if (value instanceof LocalDateTime time) {
            return HASHER.hashLongLongLongToLong(
                    4, time.toLocalDate().toEpochDay(), time.toLocalTime().toNanoOfDay());
        }
        if (value instanceof LocalDate date) {
            return HASHER.hashLongLongToLong(5, date.toEpochDay());
        }
        if (value instanceof Boolean truth) {
            return HASHER.hashLongLongToLong(6, truth ? 1 : 0);
        }
        if (value instanceof BigDecimal number) {
            BigDecimal bare = number.stripTrailingZeros();
            return bare.precision() <= 18
                    ? HASHER.hashLongLongLongToLong(
                            7, bare.scaleByPowerOfTen(bare.scale()).longValue(), bare.scale())
                    : of(7, Texts.of(bare).getBytes(UTF_8));
        }
        if (value instanceof Double || value instanceof Float) {
            // Adding zero turns -0.0, which only some stores keep, into 0.0.
            return HASHER.hashLongLongToLong(8, Double.doubleToLongBits(((Number) value).doubleValue() + 0.0));
        }
        if (value instanceof List<?> items) {
            long hash = 9;
            for (Object item : items) {
                hash = HASHER.hashLongLongToLong(hash, of(item));
            }
            return hash;
        }
        return value instanceof byte[] bytes
                ? of(10, bytes)
                : of(11, Key.of(value).bytes());
    }

    /** A row's fingerprint so far, with that of one more value. */
    public static long next(long row, long value) {
        return HASHER.hashLongLongToLong(row, value);
    }

    public static long ofText(byte[] utf8) {
        return of(1, utf8);
    }

    public static boolean same(@Nullable Object one, @Nullable Object other) {
        return Objects.deepEquals(one, other) || of(one) == of(other);
    }

    /** Names a row that has no key, with enough bits for billions of rows. */
    public static UUID ofContent(@Nullable Object[] row, int width) {
        HashStream128 stream = Hashing.murmur3_128().hashStream();
        for (int i = 0; i < width; i++) {
            stream.putByteArray(Key.of(row[i]).bytes());
        }
        HashValue128 hash = stream.get();
        return new UUID(hash.getMostSignificantBits(), hash.getLeastSignificantBits());
    }

    private static long of(int kind, byte[] bytes) {
        return HASHER.hashLongLongToLong(kind, HASHER.hashBytesToLong(bytes));
    }
}
