package decant.script;

import decant.store.DatabaseUrl;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a project finds one database. It prints without its password.
 *
 * @param base the folder that a relative file name starts from
 * @param setup the SQL that makes it, if it is a SQLite file that does not exist yet
 */
public record Database(String url, Path base, @Nullable Path setup) {
    /** The SQLite file, if its set-up script has been edited since the file was last written. */
    public @Nullable Path outdated() {
        if (setup == null || !DatabaseUrl.schemeOf(url).startsWith("sqlite")) {
            return null;
        }
        Path file = DatabaseUrl.parse(url).file(base);
        return Files.exists(file)
                        && file.toFile().lastModified() < setup.toFile().lastModified()
                ? file
                : null;
    }

    @Override
    public String toString() {
        return DatabaseUrl.parse(url).toString();
    }
}
