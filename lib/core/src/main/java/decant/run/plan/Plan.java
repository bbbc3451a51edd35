package decant.run.plan;

import decant.mapping.Migration;
import decant.mapping.Relation;
import decant.mapping.Statement;
import decant.run.read.Feed;
import decant.run.read.Stores;
import decant.store.Table;
import decant.store.Target;
import decant.value.Fingerprint;
import decant.value.Key;
import decant.value.Mistake;
import decant.value.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A migration resolved against its databases. */
public final class Plan {
    public final Migration migration;
    public final String name;
    public final Feed feed;
    public final Target target;
    public final List<Block> roots;

    /** Every block, in the order of writing. */
    public final List<Block> blocks;

    public final List<Field.Lookup> lookups;

    /** Whether rows are matched on the target's own key, with no entries in the ledger. */
    public final boolean direct;

    /** Whether it is a statement whose rows come with the target's rows that they stand for. */
    public final boolean paired;

    public Plan(Migration migration, Stores stores, Function<Relation, Table> describe, boolean paired) {
        this.migration = migration;
        this.name = migration.name();
        this.feed = new Feed(migration, stores, describe);
        this.target = stores.target(migration.targetDatabase());
        this.roots = new BlockPlanner(migration, target, describe, feed.heading, feed.select.columns()).plan();
        this.blocks = roots.stream().flatMap(Block::inWritingOrder).toList();
        this.lookups = blocks.stream()
                .flatMap(block -> block.fields.stream())
                .map(Field::lookup)
                .filter(Objects::nonNull)
                .toList();
        this.direct = paired || (migration.policy().direct() && feed.keyed() && root().keyed && root().generated < 0);
        this.paired = paired;
        if (direct
                && !paired
                && (blocks.size() > 1 || root().links.length > 0 || migration.distinct() != null || echoes())) {
            throw new Mistake("a direct migration fills one table, without ids of other rows, distinct or echo.");
        }
    }

    /** The block whose id {@code idOf} gives. */
    public Block root() {
        return roots.get(0);
    }

    public boolean adopts() {
        return blocks.stream().anyMatch(block -> block.matchOn.length > 0);
    }

    public boolean echoes() {
        return migration.policy().mode() == Migration.Mode.ECHO;
    }

    public Migration.Prefer prefer() {
        if (syncs()) {
            // Its conflicts are settled beforehand, so this is about a row that is edited during the run.
            return Migration.Prefer.NEITHER;
        }
        return direct ? Migration.Prefer.LEGACY : migration.policy().prefer();
    }

    public boolean isStatement() {
        return migration.policy().statement() != null;
    }

    public boolean syncs() {
        Statement statement = migration.policy().statement();
        return statement != null && statement.syncs();
    }

    /** The blocks that it writes, those of the lookup tables that it adds to included. */
    public Stream<Block> writtenBlocks() {
        return Stream.concat(
                blocks.stream(), lookups.stream().filter(Field.Lookup::creates).map(Field.Lookup::block));
    }

    public Set<String> writtenTables() {
        return writtenBlocks().map(block -> block.table.name()).collect(Collectors.toSet());
    }

    /** Every field, those of its lookups included. */
    public Stream<Field> fields() {
        return Stream.concat(blocks.stream(), lookups.stream().map(Field.Lookup::block))
                .flatMap(block -> block.fields.stream());
    }

    /** Changes whenever the same legacy rows could give other target rows; null if that cannot be known. */
    public @Nullable Key signature() {
        if (migration.version() == null) {
            return null;
        }
        List<@Nullable Object> parts = new ArrayList<>(Arrays.asList(
                migration.version(),
                feed.select.table().sql(),
                String.valueOf(feed.source.zone()),
                String.valueOf(target.zone())));
        feed.select.table().arguments().forEach(argument -> parts.add(Texts.show(argument)));
        parts.addAll(migration.where());
        Stream.concat(feed.select.columns().stream(), blocks.stream().flatMap(block -> block.columns.stream()))
                .forEach(column -> parts.add(column.name() + " " + column.declared()));
        return Key.of(Fingerprint.of(parts));
    }
}
