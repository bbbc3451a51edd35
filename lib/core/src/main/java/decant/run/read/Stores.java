package decant.run.read;

import decant.store.ChangeLog;
import decant.store.Joiner;
import decant.store.Source;
import decant.store.Store;
import decant.store.Target;
import decant.value.Mistake;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The databases that migrations name. Asking for any other is a mistake. */
public interface Stores {
    Store store(String name);

    Source source(String name);

    Target target(String name);

    Joiner joiner();

    /** Readies a dump of the database into the folder. The answer writes it, and gives the file. */
    default Supplier<Path> backup(String name, Path folder) {
        throw new Mistake("'" + name + "' cannot be backed up. Use its own tools.");
    }

    /** Null if the source is of a kind that has none. */
    default @Nullable ChangeLog changeLog(String name) {
        return null;
    }
}
