package decant.run.follow;

import decant.mapping.Migration;
import decant.run.Finding;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.store.ChangeLog;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How each chosen migration is kept in step: by its source's log where that can be read, and else by polling. */
final class Methods {
    /** In dependency order. */
    final List<Plan> all;

    final List<Plan> polled = new ArrayList<>();
    final Map<String, List<Plan>> loggedByDatabase = new TreeMap<>();
    /** One for each migration, and a warning where something can be done better. */
    final List<Finding> findings = new ArrayList<>();

    Methods(Plans plans, Collection<String> only) {
        List<Migration> chosen = plans.choose(only);
        all = plans.prepare(chosen).sorted(chosen).stream()
                .map(migration -> plans.get(migration.name()))
                .toList();
        Map<String, List<String>> lacking = new HashMap<>();
        for (Plan plan : all) {
            String database = plan.migration.from().database();
            ChangeLog log = plans.stores().changeLog(database);
            if (log == null) {
                poll(plan, Finding.Level.NOTE, "'" + database + "' keeps no log that Decant reads");
                continue;
            }
            List<String> lacks = lacking.computeIfAbsent(database, absent -> log.lacks());
            String obstacle = lacks.isEmpty() ? Route.obstacle(plan, plans, log) : String.join("; ", lacks);
            if (obstacle != null) {
                poll(plan, Finding.Level.WARNING, obstacle);
                continue;
            }
            loggedByDatabase
                    .computeIfAbsent(database, absent -> new ArrayList<>())
                    .add(plan);
            findings.add(new Finding(Finding.Level.NOTE, plan.name, "follows " + log.name() + "."));
            Route.of(plan, plans, log).stream()
                    .filter(route -> route.owner().isEmpty())
                    .map(route ->
                            "%s does not show what cascades from %s, so a delete or a new key there has it read again whole."
                                    .formatted(log.name(), route.table().name()))
                    .distinct()
                    .forEach(warning -> findings.add(new Finding(Finding.Level.WARNING, plan.name, warning)));
        }
    }

    private void poll(Plan plan, Finding.Level level, String why) {
        polled.add(plan);
        String how = plan.feed.watches.isEmpty()
                ? "reading every row"
                : "by " + plan.feed.watches.get(0).column().name();
        findings.add(new Finding(level, plan.name, "is polled, " + how + ": " + why + "."));
    }
}
