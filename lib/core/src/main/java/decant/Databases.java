package decant;

import static java.util.Objects.requireNonNull;

import decant.run.read.Stores;
import decant.store.ChangeLog;
import decant.store.DatabaseUrl;
import decant.store.Joiner;
import decant.store.Logged;
import decant.store.Source;
import decant.store.Store;
import decant.store.StoreKind;
import decant.store.Target;
import decant.store.mysql.MysqlStore;
import decant.store.postgres.PostgresStore;
import decant.store.sqlite.SqliteStore;
import decant.value.Mistake;
import decant.value.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The named databases of a project. Each is opened when it is first used. Thread-safe. */
final class Databases implements Stores, AutoCloseable {
    /** @param base the folder that a relative file name starts from */
    record Address(String url, Path base, ClassLoader drivers) {
        /** The URL may hold a password. */
        @Override
        public String toString() {
            return "a database's address";
        }
    }

    private final Map<String, Address> addresses;
    private final Map<String, Store> stores = new ConcurrentHashMap<>();

    private final Function<String, ClassLoader> modules;

    Databases(Map<String, Address> addresses, Function<String, ClassLoader> modules) {
        this.modules = modules;
        this.addresses = new LinkedHashMap<>(addresses);
    }

    static Store open(String name, Address address) {
        try {
            String scheme = DatabaseUrl.schemeOf(address.url());
            return switch (scheme) {
                case "postgres", "postgresql" -> new PostgresStore(name, DatabaseUrl.parse(address.url()));
                case "mysql", "mysql2", "mariadb" -> new MysqlStore(name, DatabaseUrl.parse(address.url()));
                case "sqlite", "sqlite3" -> new SqliteStore(name, DatabaseUrl.parse(address.url()), address.base());
                default ->
                    kindOf(DatabaseUrl.isForeign(address.url()) ? "jdbc" : scheme)
                            .open(name, address.url(), address.base(), address.drivers());
            };
        } catch (Mistake e) {
            throw new Mistake("database '" + name + "': " + e.getMessage(), e);
        }
    }

    private static StoreKind kindOf(String scheme) {
        List<String> known = new ArrayList<>(List.of("postgres", "mysql", "mariadb", "sqlite"));
        for (StoreKind kind : ServiceLoader.load(StoreKind.class, Databases.class.getClassLoader())) {
            if (kind.schemes().contains(scheme)) {
                return kind;
            }
            known.addAll(kind.schemes());
        }
        throw new Mistake(
                "Decant has no store for %s: URLs. Use one of %s.".formatted(scheme, String.join(", ", known)));
    }

    Set<String> names() {
        return Collections.unmodifiableSet(addresses.keySet());
    }

    @Override
    public Source source(String name) {
        return as(Source.class, name, "cannot be read as a source");
    }

    @Override
    public Target target(String name) {
        return as(Target.class, name, "can only be a source");
    }

    @Override
    public Joiner joiner() {
        return ServiceLoader.load(Joiner.class, modules.apply("combine"))
                .findFirst()
                .orElseThrow(() -> new Mistake(
                        "join and minus need the module combine. Add dev.decant:decant-combine to the class path."));
    }

    @Override
    public @Nullable ChangeLog changeLog(String name) {
        return store(name) instanceof Logged source ? source.changeLog(() -> modules.apply("follow")) : null;
    }

    @Override
    public Supplier<Path> backup(String name, Path folder) {
        source(name);
        return new Backup(name, requireNonNull(addresses.get(name)), folder)::write;
    }

    <T> T as(Class<T> role, String name, String otherwise) {
        Store store = store(name);
        if (!role.isInstance(store)) {
            throw new Mistake("database '%s' is of a kind that %s. Name another one.".formatted(name, otherwise));
        }
        return role.cast(store);
    }

    @Override
    public Store store(String name) {
        Address address = addresses.get(name);
        if (address == null) {
            throw new Mistake("there is no database '%s'. %s Declare it in databases.groovy, or pass --db %1$s=URL."
                    .formatted(name, Names.suggest(name, addresses.keySet())));
        }
        return stores.computeIfAbsent(name, absent -> open(name, address));
    }

    @Override
    public void close() {
        stores.values().forEach(Store::close);
    }
}
