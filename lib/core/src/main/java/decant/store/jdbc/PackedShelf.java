package decant.store.jdbc;

import decant.store.Contention;
import decant.store.Ledger;
import decant.store.Refused;
import decant.value.DecantException;
import decant.value.Key;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the values of neighbouring keys together in one row, which spares a first load an insert for each legacy row.
 * A pack is never changed, so batches do not contend for it: a key that leaves it is listed as void, and its later value
 * is a single row.
 *
 * @param packed how many values the packs hold, void ones included
 */
record PackedShelf(
        Ledger.Shelf<byte[]> singles, Ledger.Shelf<Pack> packs, Ledger.Shelf<byte[]> voids, LongSupplier packed)
        implements Ledger.Shelf<byte[]> {
    private static final int FEWEST_KEYS = 4;
    private static final int MANY_KEYS = 1000;
    private static final int MOST_BYTES = 64 << 10;
    private static final byte[] VOID = {0};

    /** Singles are read last, so that a value which another transaction replaces meanwhile is not missed. */
    @Override
    public Map<Key, byte[]> get(Collection<Key> keys, boolean neighbours) {
        Map<Key, byte[]> found = inPacks(keys, neighbours);
        found.putAll(singles.get(keys, neighbours));
        return found;
    }

    @Override
    public NavigableMap<Key, byte[]> page(@Nullable Key after, int size) {
        NavigableMap<Key, byte[]> page = new TreeMap<>();
        NavigableMap<Key, Pack> some = packs.page(after, packsFor(size));
        if (after != null) {
            // The pack that the key itself falls in. No key lies between a key and the same followed by NULL.
            some.putAll(packs.pageBefore(after.then(Key.of((Object) null)), 1));
        }
        for (; !some.isEmpty(); some = packs.page(some.lastKey(), packsFor(size))) {
            page.putAll(unpack(some));
            if (after != null) {
                page.headMap(after, true).clear();
            }
            if (page.size() >= size) {
                break;
            }
        }
        page.putAll(singles.page(after, size));
        while (page.size() > size) {
            page.pollLastEntry();
        }
        return page;
    }

    @Override
    public NavigableMap<Key, byte[]> pageBefore(@Nullable Key before, int size) {
        NavigableMap<Key, byte[]> page = new TreeMap<>();
        NavigableMap<Key, Pack> some = packs.pageBefore(before, packsFor(size));
        for (; !some.isEmpty(); some = packs.pageBefore(some.firstKey(), packsFor(size))) {
            page.putAll(unpack(some));
            if (before != null) {
                page.tailMap(before, true).clear();
            }
            if (page.size() >= size) {
                break;
            }
        }
        page.putAll(singles.pageBefore(before, size));
        while (page.size() > size) {
            page.pollFirstEntry();
        }
        return page;
    }

    @Override
    public long count() {
        return packed.getAsLong() - voids.count() + singles.count();
    }

    /** The first and the last few keys stay single, as the batches on either side may have their neighbours. */
    @Override
    public void add(Map<Key, byte[]> values) {
        Map<Key, byte[]> rest = new LinkedHashMap<>();
        Map<Key, Pack> made = new LinkedHashMap<>();
        List<Map.Entry<Key, byte[]>> run = new ArrayList<>(Pack.MOST_KEYS);
        Key name = null;
        long bytes = 0;
        for (Map.Entry<Key, byte[]> value : values.entrySet()) {
            if (!Pack.holds(name, value.getKey())) {
                boolean worthIt = !rest.isEmpty() && run.size() >= FEWEST_KEYS && bytes <= MOST_BYTES;
                if (name == null || !worthIt || made.putIfAbsent(name, Pack.of(run)) != null) {
                    run.forEach(single -> rest.put(single.getKey(), single.getValue()));
                }
                run.clear();
                bytes = 0;
                name = Pack.nameFor(value.getKey());
            }
            run.add(value);
            bytes += value.getValue().length;
        }
        run.forEach(single -> rest.put(single.getKey(), single.getValue()));
        for (Key taken : packs.get(made.keySet(), true).keySet()) {
            Pack late = made.remove(taken);
            if (late != null) {
                late.unpack(taken, -1, rest::put);
            }
        }
        try {
            packs.add(made);
        } catch (DecantException e) {
            // Keys out of order can give two batches the same pack. Tried again, the later one sees that it is taken.
            throw e.getCause() instanceof Refused ? new Contention("another batch has made the same pack", e) : e;
        }
        singles.add(rest);
    }

    @Override
    public void remove(Collection<Key> keys) {
        Map<Key, byte[]> leaving = inPacks(keys, keys.size() > MANY_KEYS);
        singles.remove(keys.stream().filter(key -> !leaving.containsKey(key)).toList());
        leaving.replaceAll((key, value) -> VOID);
        voids.add(leaving);
    }

    @Override
    public void clear() {
        singles.clear();
        packs.clear();
        voids.clear();
    }

    private Map<Key, byte[]> inPacks(Collection<Key> keys, boolean neighbours) {
        Map<Key, long[]> wanted = new HashMap<>();
        Key name = null;
        long[] bits = {0};
        for (Key key : keys) {
            if (!Pack.holds(name, key)) {
                name = Pack.nameFor(key);
                bits = name == null ? new long[1] : wanted.computeIfAbsent(name, absent -> new long[1]);
            }
            bits[0] |= name == null ? 0 : Pack.bitOf(key);
        }
        Map<Key, byte[]> found = new HashMap<>(keys.size() * 2);
        packs.get(wanted.keySet(), neighbours)
                .forEach((its, pack) -> pack.unpack(its, wanted.getOrDefault(its, new long[1])[0], found::put));
        return withoutVoids(found, neighbours);
    }

    private Map<Key, byte[]> unpack(Map<Key, Pack> some) {
        Map<Key, byte[]> found = new LinkedHashMap<>();
        some.forEach((name, pack) -> pack.unpack(name, -1, found::put));
        return withoutVoids(found, true);
    }

    private Map<Key, byte[]> withoutVoids(Map<Key, byte[]> found, boolean neighbours) {
        // Voids are few, so one range of them is the quickest way to any large set.
        voids.get(found.keySet(), neighbours || found.size() > MANY_KEYS)
                .keySet()
                .forEach(found::remove);
        return found;
    }

    private static int packsFor(int values) {
        return values / Pack.MOST_KEYS + 2;
    }
}
