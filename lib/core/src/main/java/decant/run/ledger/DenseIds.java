package decant.run.ledger;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The commonest key map, in two bytes a key: neighbouring whole numbers that were given neighbouring ids. A page holds
 * its ids as distances from one base. Pages are opened only for keys that arrive in a dense run.
 */
final class DenseIds {
    private static final int PAGE_BITS = 10;
    private static final int PAGE_BYTES = (Character.BYTES << PAGE_BITS) + 120;
    private static final int DENSE_RUN = 64;
    private static final char VACANT = 0;

    private record Place(int account, long page) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Page(long base, char[] distances) {}

    private final Map<Place, Page> pages = new HashMap<>();
    private @Nullable Place last;
    private int run;

    @Nullable
    Long get(int account, long key) {
        Page page = pages.get(new Place(account, key >> PAGE_BITS));
        char distance = page == null ? VACANT : page.distances()[slot(key)];
        return page == null || distance == VACANT ? null : page.base() + distance;
    }

    /**
     * Forgets the key's earlier id, and says whether it holds this one.
     *
     * @param room how many bytes it may have
     */
    boolean put(int account, long key, @Nullable Object id, long room) {
        Place place = new Place(account, key >> PAGE_BITS);
        boolean dense = run >= DENSE_RUN;
        run = place.equals(last) ? run + 1 : 1;
        last = place;
        Page page = pages.get(place);
        if (page == null && dense && id instanceof Long first && bytes() < room) {
            page = new Page(first - Character.MAX_VALUE / 2, new char[1 << PAGE_BITS]);
            pages.put(place, page);
        }
        if (page == null) {
            return false;
        }
        // Overflow does no harm, as adding the base undoes it.
        long distance = id instanceof Long whole ? whole - page.base() : VACANT;
        boolean fits = distance > VACANT && distance <= Character.MAX_VALUE;
        page.distances()[slot(key)] = fits ? (char) distance : VACANT;
        return fits;
    }

    long bytes() {
        return (long) pages.size() * PAGE_BYTES;
    }

    private static int slot(long key) {
        return (int) key & ((1 << PAGE_BITS) - 1);
    }
}
