package decant.run.ledger;

import static java.util.Objects.requireNonNull;

import decant.mapping.Relation;
import decant.run.plan.Field;
import decant.run.plan.Order;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.run.plan.Shape;
import decant.run.read.Keys;
import decant.run.work.Retry;
import decant.store.Column;
import decant.store.Ledger;
import decant.store.Table;
import decant.store.Target;
import decant.store.Transaction;
import decant.value.Key;
import decant.value.Mistake;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One target's ledger as a command sees it: the accounts, and what their facts mean. Thread-safe. */
public final class Books {
    public static final String SOURCE = "source";
    public static final String SIGNATURE = "signature";
    public static final String RESUME_AFTER = "resume after";
    public static final String POSITIONS = "positions";
    public static final String POSITIONS_OF_PASS = "positions of pass";
    public static final List<String> ALL_POSITIONS = List.of(RESUME_AFTER, POSITIONS, POSITIONS_OF_PASS);

    /** Set until a fleet's new rows are put in key order: true in a first load, and else the run that began them. */
    public static final String UNSETTLED = "unsettled";

    /** The position, what it is valid for, and whether the migration has to be read again whole. */
    public static final String LOG_POSITION = "log position";

    private static final String KEY = "key";
    private static final String NEEDS = "needs";
    private static final String SHAPE = "shape ";

    public final String database;
    public final Target target;
    public final Links links;
    private final Plans plans;
    private final Map<String, Integer> accounts = new ConcurrentHashMap<>();
    private final Map<Integer, Map<String, Key>> facts = new ConcurrentHashMap<>();
    private final Map<Integer, Shape> shapes = new ConcurrentHashMap<>();
    private volatile boolean writing;

    public Books(Plans plans, String database) {
        this.plans = plans;
        this.database = database;
        this.target = plans.stores().target(database);
        this.links = new Links(plans, this);
        Retry.briefly(() -> {
            try (Transaction look = target.look()) {
                return look.ledger().exists() && read(look.ledger());
            }
        });
    }

    /** The account of the rows that lookups have added to a table. No migration's name has a colon. */
    public static String lookupAccount(String table) {
        return "lookup:" + table;
    }

    /** The account that says which legacy row each target row of a {@code matchOn} belongs to. */
    public static String claimsAccount(String migration) {
        return "claims:" + migration;
    }

    /** Makes the ledger if need be, and records what these plans are about to write. */
    public void enter(Ledger ledger, Collection<Plan> entering, boolean temporary) {
        writing = !temporary;
        if (!ledger.exists()) {
            ledger.create(temporary);
        }
        Map<String, Map<String, Key>> wanted = new TreeMap<>();
        entering.forEach(plan -> describe(plan, wanted));
        ledger.open(wanted.keySet());
        read(ledger);
        wanted.forEach((name, all) -> {
            Map<String, @Nullable Key> changed = differing(name, all);
            if (!changed.isEmpty()) {
                ledger.seize(account(name));
                put(ledger, name, changed);
            }
        });
    }

    void startWriting() {
        writing = true;
    }

    /** Whether rows are mapped to be kept, and not for a dry run, a preview or a comparison. */
    public boolean isWriting() {
        return writing;
    }

    /** Reads the accounts and facts afresh. */
    public boolean read(Ledger ledger) {
        accounts.putAll(ledger.accounts());
        Map<Integer, Map<String, Key>> all = ledger.facts();
        facts.keySet().retainAll(all.keySet());
        all.forEach((account, named) -> {
            facts.put(account, new ConcurrentHashMap<>(named));
            named.forEach(this::learn);
        });
        return true;
    }

    public boolean has(String name) {
        return accounts.containsKey(name);
    }

    public Set<String> names() {
        return accounts.keySet();
    }

    public int account(String name) {
        return requireNonNull(accounts.get(name), name);
    }

    public @Nullable Key fact(String name, String fact) {
        return factsOf(name).get(fact);
    }

    /** Those of the facts that the account does not hold already. */
    Map<String, @Nullable Key> differing(String name, Map<String, ? extends @Nullable Key> wanted) {
        Map<String, @Nullable Key> changed = new HashMap<>(wanted);
        changed.entrySet().removeIf(fact -> Objects.equals(fact.getValue(), fact(name, fact.getKey())));
        return changed;
    }

    public void put(Ledger ledger, String name, Map<String, @Nullable Key> changes) {
        ledger.putFacts(account(name), changes);
        Map<String, Key> known = facts.computeIfAbsent(account(name), account -> new ConcurrentHashMap<>());
        changes.forEach((fact, value) -> {
            known.compute(fact, (same, old) -> value);
            if (value != null) {
                learn(fact, value);
            }
        });
    }

    /** Removes all that the account holds but its history. */
    public void forget(Ledger ledger, String name) {
        ledger.entries(account(name)).clear();
        ledger.notes(account(name)).clear();
        Map<String, @Nullable Key> none = new HashMap<>();
        factsOf(name).keySet().forEach(fact -> none.put(fact, null));
        put(ledger, name, none);
    }

    /** The entries of these keys; it may give others too. */
    public Map<Key, byte[]> entries(Transaction transaction, String name, Collection<Key> keys, boolean neighbours) {
        return has(name) && !keys.isEmpty()
                ? transaction.ledger().entries(account(name)).get(keys, neighbours)
                : Map.of();
    }

    public Shape shape(int id, Transaction transaction) {
        if (!shapes.containsKey(id)) {
            // Another process has written the row with a newer script.
            read(transaction.ledger());
        }
        return requireNonNull(shapes.get(id), "the ledger lacks a shape");
    }

    /** Learns of a shape that no entry has. */
    public void know(Shape shape) {
        shapes.put(shape.id(), shape);
    }

    /** Every shape that the account's rows may have. */
    public List<Shape> shapesOf(String name) {
        return factsOf(name).entrySet().stream()
                .filter(fact -> fact.getKey().startsWith(SHAPE))
                .map(fact -> Shape.decode(fact.getValue()))
                .toList();
    }

    /** Null if the table has gone. */
    public @Nullable Table table(String name) {
        try {
            return plans.describe(new Relation.Named(database, name));
        } catch (Mistake e) {
            return null;
        }
    }

    /** A legacy key of the account, as {@code Orders[OrderId=1042]}. */
    public String show(String name, Key key) {
        List<String> words = words(name, KEY);
        return words.isEmpty() ? key.toString() : Keys.show(words.get(0), words.subList(1, words.size()), key);
    }

    /** The accounts whose rows its own rows hold the ids of. */
    public List<String> needs(String name) {
        return words(name, NEEDS);
    }

    private void describe(Plan plan, Map<String, Map<String, Key>> wanted) {
        Function<String, Map<String, Key>> account = name -> wanted.computeIfAbsent(name, absent -> new HashMap<>());
        Map<String, Key> own = account.apply(plan.name);
        Set<String> needs = new TreeSet<>(Order.referencesOf(plan.migration));
        own.put(
                KEY,
                Key.of(plan.feed.select.table().name())
                        .then(Key.of(Column.names(plan.feed.select.key()).toArray())));
        own.putAll(links.facts(plan));
        plan.blocks.forEach(block -> own.put(SHAPE + block.shape.id(), block.shape.encode()));
        for (Field.Lookup lookup : plan.lookups) {
            Shape shape = lookup.block().shape;
            needs.add(lookupAccount(shape.table()));
            if (lookup.creates()) {
                account.apply(lookupAccount(shape.table())).put(SHAPE + shape.id(), shape.encode());
            }
        }
        own.put(NEEDS, Key.of(needs.toArray()));
        if (plan.root().matchOn.length > 0) {
            account.apply(claimsAccount(plan.name)).clear();
        }
    }

    private void learn(String fact, Key value) {
        if (fact.startsWith(SHAPE)) {
            Shape shape = Shape.decode(value);
            shapes.put(shape.id(), shape);
        }
    }

    List<String> words(String name, String fact) {
        return Objects.requireNonNullElse(fact(name, fact), Key.EMPTY).values().stream()
                .map(String::valueOf)
                .toList();
    }

    private Map<String, Key> factsOf(String name) {
        return facts.getOrDefault(accounts.getOrDefault(name, -1), Map.of());
    }
}
