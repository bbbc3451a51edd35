package decant.run.check;

import static java.util.Objects.requireNonNull;

import decant.mapping.Migration;
import decant.mapping.Relation;
import decant.run.Finding;
import decant.run.Trace;
import decant.run.ledger.Books;
import decant.run.ledger.Desk;
import decant.run.map.BatchMapper;
import decant.run.map.Draft;
import decant.run.map.Item;
import decant.run.map.Mapped;
import decant.run.map.Piece;
import decant.run.map.Sought;
import decant.run.map.Wanted;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.run.read.Feed;
import decant.run.read.Keys;
import decant.run.read.Legacy;
import decant.run.read.LegacyReader;
import decant.run.read.Scan;
import decant.run.read.StreamScan;
import decant.run.write.Batch;
import decant.store.Column;
import decant.store.Ledger;
import decant.value.Key;
import decant.value.Mistake;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks at what scripts would do, and writes nothing. */
public final class Inspection {
    private static final int SAMPLE = 200;

    private final Plans plans;

    public Inspection(Plans plans) {
        this.plans = plans;
    }

    /** Checks the schemas, and runs the scripts over a sample, since only running a closure shows what it reads. */
    public List<Finding> check(Collection<String> only) {
        List<Finding> findings = new ArrayList<>();
        Map<Relation, List<Plan>> readers = new LinkedHashMap<>();
        Map<String, Books> books = new HashMap<>();
        for (Migration migration : plans.choose(only)) {
            try {
                Plan plan = plans.get(migration.name());
                Books known = books.computeIfAbsent(migration.targetDatabase(), database -> new Books(plans, database));
                List<Finding> found = Checks.of(plan, plans, known);
                findings.addAll(found);
                if (found.stream().noneMatch(finding -> finding.level() == Finding.Level.ERROR)) {
                    findings.addAll(sample(plan, known));
                    readers.computeIfAbsent(migration.from(), relation -> new ArrayList<>())
                            .add(plan);
                }
            } catch (Mistake e) {
                findings.add(new Finding(Finding.Level.ERROR, migration.name(), String.valueOf(e.getMessage())));
            }
        }
        readers.values().forEach(alike -> unread(alike).ifPresent(findings::add));
        return findings;
    }

    public List<Trace> preview(String migration, int rows) {
        Plan plan = plans.get(migration);
        return trace(plan, first(plan, rows));
    }

    public Trace explain(String migration, Object key) {
        Plan plan = plans.get(migration);
        List<Key> wanted = Keys.meant(plan.feed, key);
        List<Legacy> rows = LegacyReader.read(plan.feed, wanted).stream()
                .filter(row -> row.values() != null)
                .toList();
        if (rows.isEmpty()) {
            throw new Mistake(plan.feed.show(wanted.get(0)) + " is not in the source"
                    + (plan.migration.where().isEmpty() ? "." : ", or the where leaves it out."));
        }
        return trace(plan, rows).get(0);
    }

    private static List<Legacy> first(Plan plan, int rows) {
        try (Scan scan = new StreamScan(plan.feed, plan.feed.select, Math.max(1, rows))) {
            Scan.Chunk chunk = scan.next(rows, Runtime.getRuntime().maxMemory() / 8);
            return chunk == null ? List.of() : chunk.read(Long.MAX_VALUE);
        }
    }

    private static List<Finding> sample(Plan plan, Books books) {
        List<Legacy> rows = first(plan, SAMPLE);
        BatchMapper mapper = new BatchMapper(plan, books, rows, null);
        Map<String, Long> seen = new TreeMap<>();
        plan.feed.see(rows);
        while (!mapper.ended()) {
            Mapped row = mapper.next(1).get(0);
            Ledger.Note problem = row.problem();
            if (problem != null) {
                seen.merge("would be rejected: " + (problem.column() + " " + problem.reason()).strip(), 1L, Long::sum);
            }
            row.counted().stream()
                    .filter(note -> note.startsWith("warning: "))
                    .forEach(note -> seen.merge("raise a " + note, 1L, Long::sum));
        }
        plan.feed.heading.use().absent().forEach((note, all) -> seen.put("raise a warning: " + note, all));
        return seen.entrySet().stream()
                .map(note -> new Finding(
                        Finding.Level.WARNING,
                        plan.name,
                        "%d of the first %d rows %s.".formatted(note.getValue(), rows.size(), note.getKey())))
                .toList();
    }

    private static Optional<Finding> unread(List<Plan> readers) {
        Feed feed = readers.get(0).feed;
        List<String> unread =
                new ArrayList<>(feed.hasDocuments() ? feed.heading.unread() : Column.names(feed.select.columns()));
        readers.forEach(plan -> unread.retainAll(plan.feed.heading.unread()));
        return unread.isEmpty()
                ? Optional.empty()
                : Optional.of(new Finding(
                        Finding.Level.NOTE,
                        readers.get(0).name,
                        "no script reads these columns of "
                                + feed.select.table().name() + ": " + String.join(", ", unread) + "."));
    }

    private List<Trace> trace(Plan plan, List<Legacy> rows) {
        Desk desk = new Desk(plans, plan.migration.targetDatabase());
        Checks.pass(plan, plans, desk.books);
        List<Trace> traces = new ArrayList<>();
        List<String> steps = new ArrayList<>();
        BatchMapper mapper = new BatchMapper(plan, desk.books, rows, steps);
        for (Legacy row : rows) {
            steps.clear();
            List<Mapped> mapped = mapper.next(1);
            Item item = desk.read(look -> {
                Batch batch = new Batch(desk, look, plan, mapped, false);
                if (plan.direct) {
                    batch.findInTarget();
                }
                batch.rehearse();
                return batch.items().get(0);
            });
            traces.add(new Trace(
                    plan.feed.show(row.key()),
                    mapper.row(requireNonNull(row.values())),
                    List.copyOf(steps),
                    targetRows(item),
                    outcome(item)));
        }
        return traces;
    }

    /** A row whose parent has not been migrated yet is shown all the same. */
    private static List<Trace.TargetRow> targetRows(Item item) {
        List<Draft> drafts = item.drafts.length > 0
                ? List.of(item.drafts)
                : item.mapped.pieces().stream()
                        .map(piece -> new Draft(item, piece))
                        .toList();
        return drafts.stream()
                .map(draft -> {
                    Map<String, @Nullable Object> values = new LinkedHashMap<>();
                    for (int i = 0; i < draft.block.fields.size(); i++) {
                        Object value = draft.row[i] instanceof Draft parent ? parent.piece : draft.row[i];
                        values.put(
                                draft.block.columns.get(i).name(),
                                value instanceof Piece || value instanceof Wanted || value instanceof Sought
                                        ? value.toString()
                                        : value);
                    }
                    return new Trace.TargetRow(draft.block.table.name(), values);
                })
                .toList();
    }

    private static String outcome(Item item) {
        if (item.outcome == Item.Outcome.REJECTED) {
            Ledger.Note note = requireNonNull(item.note);
            return "rejected: " + (note.column().isEmpty() ? "" : note.column() + ": ") + note.detail();
        }
        if (item.outcome == Item.Outcome.SKIPPED) {
            return item.counted.get(item.counted.size() - 1);
        }
        boolean same = item.dropped.isEmpty()
                && Stream.of(item.drafts)
                        .allMatch(draft -> draft.previous != null
                                && (draft.isAdopted()
                                        || (draft.followLinks()
                                                && draft.previous.fingerprint() == draft.fingerprint())));
        return item.previous.isEmpty() ? "inserted" : same ? "unchanged" : "updated";
    }
}
