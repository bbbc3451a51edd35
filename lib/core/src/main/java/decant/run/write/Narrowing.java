package decant.run.write;

import decant.run.map.Culprit;
import decant.run.map.Item;
import decant.run.map.Rejection;
import decant.run.work.Graph;
import decant.store.Refused;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Writes a batch's items in order, and finds those that the target refuses: by the row that the server names, or else by
 * halving. Going in order is what lets the lower key win a clash.
 */
final class Narrowing {
    private final List<Item> items;
    private final int[] unitStarts;

    /** Rows that need each other are one unit, which comes after the units that it needs. */
    Narrowing(List<Item> batch, boolean mayNeedEachOther) {
        if (!mayNeedEachOther) {
            this.items = batch;
            this.unitStarts = IntStream.rangeClosed(0, batch.size()).toArray();
            return;
        }
        List<List<Item>> units = Graph.components(batch, item -> {
            List<Item> needed = new ArrayList<>(1);
            item.forEachWanted(wanted -> {
                if (wanted.id == null && wanted.item != null) {
                    needed.add(wanted.item);
                }
            });
            return needed;
        });
        this.items = units.stream().flatMap(List::stream).toList();
        this.unitStarts = new int[units.size() + 1];
        for (int i = 0; i < units.size(); i++) {
            unitStarts[i + 1] = unitStarts[i] + units.get(i).size();
        }
    }

    /** @param attempt writes some of the items, or leaves no trace and throws */
    void run(Consumer<List<Item>> attempt) {
        int units = unitStarts.length - 1;
        int start = 0;
        int end = units;
        int lastReject = 0;
        // A refused unit lies before this one; if it is known which, it is the one just before.
        int trouble = 0;
        boolean located = false;
        while (start < units) {
            List<Item> some = items.subList(unitStarts[start], unitStarts[end]);
            int stride = end - start;
            try {
                attempt.accept(some);
                some.forEach(item -> item.settled = true);
                start = end;
                stride *= 2;
            } catch (Refused | Culprit refusal) {
                located = refusal instanceof Culprit;
                trouble = refusal instanceof Culprit culprit
                        ? unitOf(unitStarts[start] + some.indexOf(culprit.item)) + 1
                        : end;
                if (trouble == start + 1) {
                    stride = Math.max(2, start - lastReject);
                    lastReject = start;
                    start += reject(items.subList(unitStarts[start], unitStarts[start + 1]), refusal) ? 1 : 0;
                    trouble = 0;
                }
            }
            end = start >= trouble
                    ? Math.min(units, start + stride)
                    : Math.max(start + 1, located ? trouble - 1 : (start + trouble) / 2);
        }
    }

    /** Says whether the unit is done with. Its other rows may yet do without a known culprit. */
    private static boolean reject(List<Item> unit, RuntimeException refusal) {
        for (Item item : unit) {
            if (refusal instanceof Culprit culprit ? culprit.item == item : !item.settled) {
                item.reject(refusal instanceof Culprit culprit ? culprit.note : Rejection.note((Refused) refusal));
                item.settled = true;
            }
        }
        return unit.stream().allMatch(item -> item.settled);
    }

    private int unitOf(int position) {
        int found = Arrays.binarySearch(unitStarts, position);
        return found >= 0 ? found : -found - 2;
    }
}
