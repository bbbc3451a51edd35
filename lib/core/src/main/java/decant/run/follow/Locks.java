package decant.run.follow;

import decant.mapping.Migration;
import decant.run.LockHeld;
import decant.run.ledger.Desk;
import decant.run.ledger.Recovery;
import decant.run.plan.Plans;
import decant.store.Target;
import decant.value.Key;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** The targets' run locks as a follow holds them: it gives them to its own passes, and to a cutover that asks. */
final class Locks implements AutoCloseable {
    private static final String ASKED = "asked to hand over";
    private static final Duration HANDOVER = Duration.ofSeconds(60);

    private final List<Desk> desks;
    private final List<Target.RunLock> held = new ArrayList<>();

    Locks(Plans plans, List<Migration> migrations) {
        desks = migrations.stream()
                .map(Migration::targetDatabase)
                .distinct()
                .sorted()
                .map(database -> new Desk(plans, database))
                .toList();
    }

    /** @throws LockHeld if a run or another follow has one */
    void take() {
        desks.stream()
                .skip(held.size())
                .forEach(desk -> held.add(Recovery.acquire(desk.books.target, desk.books.database)));
    }

    /** Asks a follow that has them to end, and waits for that. */
    void takeOver() {
        Instant deadline = Instant.now().plus(HANDOVER);
        ask(Key.of(UUID.randomUUID().toString()));
        while (held.size() < desks.size()) {
            try {
                take();
            } catch (LockHeld e) {
                if (Instant.now().isAfter(deadline)) {
                    throw e;
                }
            }
        }
    }

    /** Changes whenever someone asks for the locks. */
    List<Optional<Key>> requests() {
        return desks.stream()
                .map(desk -> desk.read(look -> Optional.ofNullable(
                        look.ledger().exists() ? look.ledger().fact(0, ASKED) : null)))
                .toList();
    }

    /** Takes again any whose connection was lost. */
    void keep() {
        if (!held.stream().allMatch(Target.RunLock::held)) {
            close();
            take();
        }
    }

    <T> T lend(Supplier<T> run) {
        close();
        T result = run.get();
        take();
        return result;
    }

    @Override
    public void close() {
        held.forEach(Target.RunLock::close);
        held.clear();
    }

    private void ask(Key request) {
        desks.stream()
                .filter(desk -> !desk.books.names().isEmpty())
                .forEach(desk -> desk.write(transaction -> transaction.ledger().putFacts(0, Map.of(ASKED, request))));
    }
}
