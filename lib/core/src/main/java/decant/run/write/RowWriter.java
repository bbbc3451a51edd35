package decant.run.write;

import static java.util.Objects.requireNonNull;

import decant.run.map.Culprit;
import decant.run.map.Draft;
import decant.run.map.Rejection;
import decant.run.plan.Block;
import decant.store.Insert;
import decant.store.Refused;
import decant.store.Transaction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out what has been decided for some drafts, a table at a time. */
final class RowWriter {
    private final Transaction transaction;
    private final Clashes clashes;
    private final Map<Block, List<Draft>> inserts = new LinkedHashMap<>();
    private final Map<Block, List<Draft>> early = new LinkedHashMap<>();
    private final Map<Block, List<Draft>> late = new LinkedHashMap<>();
    private boolean tangled;

    /** @param blocks in the order of writing */
    RowWriter(Transaction transaction, List<Block> blocks, List<Draft> drafts, Clashes clashes) {
        this.clashes = clashes;
        this.transaction = transaction;
        Stream.of(inserts, early, late).forEach(map -> blocks.forEach(block -> map.put(block, new ArrayList<>())));
        for (Draft draft : drafts) {
            boolean waits = false;
            for (Draft parent : draft.parents) {
                waits |= parent.action == Draft.Action.INSERT;
                tangled |= draft.action == Draft.Action.INSERT
                        && parent.action == Draft.Action.INSERT
                        && (parent.item != draft.item || parent.piece.index >= draft.piece.index);
            }
            requireNonNull((draft.action == Draft.Action.INSERT ? inserts : waits ? late : early).get(draft.block))
                    .add(draft);
        }
    }

    /** Updates go first where they can, as they may free a unique value that a new row takes. */
    void write() {
        early.forEach(this::update);
        if (tangled) {
            insertTogether();
        } else {
            inserts.forEach(this::insert);
        }
        late.forEach(this::update);
    }

    private void insert(Block block, List<Draft> drafts) {
        for (Draft draft : drafts) {
            draft.followLinks();
            if (isNew(block, draft)) {
                draft.row[block.generated] = draft.piece.reserved;
            }
        }
        // A row that comes back keeps its id, and so does one that is tried again.
        Map<Boolean, List<Draft>> byNew =
                drafts.stream().collect(Collectors.partitioningBy(draft -> isNew(block, draft)));
        try {
            byNew.forEach((generate, alike) ->
                    blaming(alike, () -> transaction.insert(List.of(insertOf(block, alike, generate)))));
        } finally {
            if (transaction.idsOutliveRollback()) {
                requireNonNull(byNew.get(true)).forEach(draft -> draft.piece.reserved = draft.row[block.generated]);
            }
        }
    }

    private void insertTogether() {
        List<Insert> together = new ArrayList<>();
        inserts.forEach((block, drafts) -> {
            for (Draft draft : drafts) {
                draft.followLinks();
                for (int position : block.links) {
                    if (draft.row[position] instanceof Draft parent) {
                        draft.row[position] = new Insert.Link(parent.row, parent.block.id);
                    }
                }
            }
            drafts.stream()
                    .collect(Collectors.partitioningBy(draft -> isNew(block, draft)))
                    .forEach((generate, alike) -> together.add(insertOf(block, alike, generate)));
        });
        transaction.insert(together);
    }

    private void update(Block block, List<Draft> drafts) {
        drafts.forEach(Draft::followLinks);
        if (!block.keyed) {
            return;
        }
        // An identity column may not be set, even to the value that it has.
        drafts.stream()
                .collect(Collectors.partitioningBy(draft ->
                        draft.key().equals(requireNonNull(draft.previous).key())))
                .forEach((sameKey, alike) -> {
                    int[] positions = IntStream.of(block.compared)
                            .filter(i -> !sameKey || IntStream.of(block.key).noneMatch(k -> k == i))
                            .toArray();
                    List<@Nullable Object[]> rows = new ArrayList<>(alike.size());
                    for (Draft draft : alike) {
                        @Nullable
                        Object[] row = requireNonNull(draft.previous)
                                .key()
                                .values()
                                .toArray(new Object[block.key.length + positions.length]);
                        for (int i = 0; i < block.key.length; i++) {
                            row[i] = block.columns.get(block.key[i]).type().normalize(row[i]);
                        }
                        for (int i = 0; i < positions.length; i++) {
                            row[block.key.length + i] = draft.row[positions[i]];
                        }
                        rows.add(row);
                    }
                    blaming(
                            alike,
                            () -> transaction.update(
                                    block.table, block.columnsAt(block.key), block.columnsAt(positions), rows));
                });
    }

    private static boolean isNew(Block block, Draft draft) {
        return block.generated >= 0 && draft.row[block.generated] == null;
    }

    private Insert insertOf(Block block, List<Draft> drafts, boolean generate) {
        List<@Nullable Object[]> rows = new ArrayList<>(drafts.size());
        drafts.forEach(draft -> rows.add(draft.row));
        return new Insert(block.table, block.columns, rows, generate ? block.generated : -1, tangled);
    }

    private void blaming(List<Draft> drafts, Runnable write) {
        try {
            write.run();
        } catch (Refused refused) {
            clashes.learn(drafts.get(0).block, refused);
            if (refused.row() < 0 || refused.row() >= drafts.size()) {
                throw refused;
            }
            throw new Culprit(drafts.get(refused.row()).item, Rejection.note(refused));
        }
    }
}
