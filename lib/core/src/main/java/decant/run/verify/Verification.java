package decant.run.verify;

import static java.util.Objects.requireNonNull;

import decant.mapping.Migration;
import decant.run.Verdict;
import decant.run.VerifyOptions;
import decant.run.check.Checks;
import decant.run.command.Refresher;
import decant.run.ledger.Books;
import decant.run.ledger.Desk;
import decant.run.plan.Block;
import decant.run.plan.Order;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.run.work.Crew;
import decant.run.work.Scheduler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sends every legacy row through its script, and compares every value with what the target holds. */
public final class Verification {
    private Verification() {}

    /** A verdict for each chosen migration, in dependency order. */
    public static List<Verdict> execute(Plans plans, VerifyOptions options) {
        return execute(plans, options, Reliance.NONE);
    }

    public static List<Verdict> execute(Plans plans, VerifyOptions options, Reliance reliance) {
        try (Crew crew = new Crew(options.run())) {
            List<Migration> chosen = plans.choose(options.run().chosen());
            Order order = plans.prepare(chosen, crew);
            Refresher refresher = new Refresher(plans);
            if (options.repairs()) {
                // Opens every account before the books are read.
                chosen.forEach(migration -> refresher.desk(plans.get(migration.name())));
            }
            Map<String, Desk> desks = new HashMap<>();
            List<Audit> audits = new ArrayList<>();
            for (Migration migration : order.sorted(chosen)) {
                Plan plan = plans.get(migration.name());
                Desk desk =
                        desks.computeIfAbsent(migration.targetDatabase(), database -> new Desk(plans, order, database));
                Checks.pass(plan, plans, desk.books);
                audits.add(new Audit(
                        desk, plan, crew, options, reliance, options.repairs() ? refresher.desk(plan) : null));
            }
            List<Audit> whole = audits.stream()
                    .filter(audit -> !reliance.rechecked().contains(audit.plan.name))
                    .toList();
            Map<Audit, Long> followed = new HashMap<>();
            whole.stream()
                    .filter(audit -> audit.desk.books.fact(audit.plan.name, Books.LOG_POSITION) != null)
                    .forEach(audit ->
                            followed.put(audit, audit.desk.write(true, any -> audit.desk.share(any, audit.plan.name))));
            // Parents go first, and so fill the key cache for their children.
            List<Scheduler.Job> jobs = audits.stream()
                    .map(audit -> new Scheduler.Job(
                            List.of(audit.plan.name),
                            requireNonNull(order.needs().get(audit.plan.name)),
                            Set.of(),
                            audit::run))
                    .toList();
            new Scheduler(jobs).run(crew, options.repairs() ? 1 : options.run().workers());
            for (int i = audits.size() - 1; i >= 0; i--) {
                audits.get(i).echo();
            }
            holding(followed, List.copyOf(desks.values()), () -> crew.forEach(strangers(whole), Strangers::find));
            audits.forEach(Audit::recordProof);
            return audits.stream().map(Audit::verdict).toList();
        }
    }

    /**
     * Keeps a follow waiting during the work, as a row that it added would look like one that nobody accounts for.
     *
     * @param followed how many refreshes each had had before it was read
     */
    private static void holding(Map<Audit, Long> followed, List<Desk> desks, Runnable work) {
        if (followed.isEmpty() || desks.isEmpty()) {
            work.run();
            return;
        }
        Desk desk = desks.get(0);
        desk.write(transaction -> {
            followed.forEach((audit, refreshes) -> {
                if (audit.desk == desk && desk.share(transaction, audit.plan.name) != refreshes) {
                    audit.distrustCounts();
                }
            });
            holding(followed, desks.subList(1, desks.size()), work);
        });
    }

    private static List<Strangers> strangers(List<Audit> audits) {
        Map<List<String>, Block> blocks = new LinkedHashMap<>();
        Map<List<String>, Set<Audit>> writers = new HashMap<>();
        for (Audit audit : audits) {
            // A statement answers only for the rows that it would delete.
            for (Block block : audit.plan.isStatement() ? List.<Block>of() : audit.plan.blocks) {
                List<String> table = List.of(audit.desk.books.database, block.table.name());
                blocks.putIfAbsent(table, block);
                writers.computeIfAbsent(table, absent -> new LinkedHashSet<>()).add(audit);
            }
        }
        return blocks.entrySet().stream()
                .map(table -> new Strangers(table.getValue(), List.copyOf(requireNonNull(writers.get(table.getKey())))))
                .toList();
    }
}
