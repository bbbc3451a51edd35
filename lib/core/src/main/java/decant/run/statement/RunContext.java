package decant.run.statement;

import decant.mapping.Migration;
import decant.run.Change;
import decant.run.ledger.Desk;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.run.read.Stores;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What statements share with the run that they are part of. Outside a run it is empty, and they only read. */
public final class RunContext {
    /** The targets that the run holds. */
    public final Map<String, Desk> seated = new ConcurrentHashMap<>();

    /** Is told what statements change. */
    final @Nullable Consumer<Change> changes;

    public RunContext(@Nullable Consumer<Change> changes) {
        this.changes = changes;
    }

    /** Plans for a command that is not a run, or not yet. */
    public static Plans plans(Stores stores, Collection<Migration> migrations) {
        return new Plans(stores, migrations, new RunContext(null)::plan);
    }

    public Plan plan(Plans plans, Migration statement) {
        return new StatementPlanner(plans, this, statement).plan();
    }

    /** The run's own desk, or else one that only reads. */
    Desk desk(Plans plans, String database) {
        Desk desk = seated.get(database);
        return desk != null ? desk : new Desk(plans, database);
    }
}
