package decant.store.csv;

import decant.mapping.Relation;
import decant.store.Constraints;
import decant.store.DatabaseUrl;
import decant.store.Ddl;
import decant.store.Definable;
import decant.store.Store;
import decant.store.Table;
import decant.store.Target;
import decant.store.Transaction;
import decant.value.CellType;
import decant.value.Mistake;
import decant.value.Types;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV files as a source, and as a target that is written through a {@link Mirror}. */
final class CsvStore extends CsvSource implements Target, Definable {
    private final Mirror mirror;

    private CsvStore(String name, DatabaseUrl url, Path base) {
        super(url.file(base), new Options(url), url.zone());
        this.mirror = new Mirror(name, folder, options);
    }

    static Store open(String name, String url, Path base) {
        return new CsvStore(name, DatabaseUrl.parse(url), base);
    }

    /** A copy asks before it makes the folder. */
    @Override
    public List<String> tables() {
        return mirror.isOpen() ? List.copyOf(folder.tables().keySet()) : super.tables();
    }

    /** A file that a run is still filling is not there yet. */
    @Override
    public Table describe(Relation relation) {
        Kept kept = relation instanceof Relation.Named && folder.find(relation.name()) == null
                ? mirror.kept(relation.name())
                : null;
        return kept == null ? super.describe(relation) : table(kept.name(), kept.columns(), kept.key(), Types.TEXT, 0);
    }

    /** A file's header fixes its columns. Where there is no file, it gets those that are written. */
    @Override
    public Table fit(Relation.Named relation, List<String> written) {
        Outlet outlet = new Outlet(folder, options, relation.name());
        Kept kept = mirror.kept(outlet.table);
        List<String> names = outlet.names().isEmpty() ? Kept.widened(kept, written) : outlet.names();
        if (names.isEmpty()) {
            throw new Mistake("nothing is written to " + outlet.file + ". Name its columns with keep or set.");
        }
        return table(
                outlet.table,
                names,
                kept != null && names.containsAll(kept.key()) ? kept.key() : keyAmong(names),
                new CellType(!options.keepsFormulas, "comma".equals(options.decimal), outlet.charset()),
                0);
    }

    @Override
    public Transaction begin(boolean patient) {
        return mirror.begin();
    }

    @Override
    public Transaction look() {
        return mirror.look();
    }

    @Override
    public boolean writesInParallel() {
        return false;
    }

    @Override
    public @Nullable RunLock tryLock() {
        return mirror.tryLock();
    }

    @Override
    public Constraints constraints() {
        return new Headers(mirror);
    }

    @Override
    public Ddl ddl() {
        return new Headers(mirror);
    }

    @Override
    public void close() {
        try (mirror) {
            super.close();
        }
    }
}
