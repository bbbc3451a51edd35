package decant.run.check;

import decant.mapping.Origin;
import decant.run.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Collects what is found about one migration, each with its place in the script. */
final class Findings {
    final List<Finding> all = new ArrayList<>();
    private final String migration;

    Findings(String migration) {
        this.migration = migration;
    }

    boolean hasError() {
        return all.stream().anyMatch(finding -> finding.level() == Finding.Level.ERROR);
    }

    void error(Origin origin, String format, @Nullable Object... values) {
        add(Finding.Level.ERROR, origin, format, values);
    }

    void warn(Origin origin, String format, @Nullable Object... values) {
        add(Finding.Level.WARNING, origin, format, values);
    }

    void add(Finding.Level level, Origin origin, String format, @Nullable Object... values) {
        all.add(new Finding(
                level,
                migration,
                String.valueOf(origin.mistake(String.format(Locale.ROOT, format, values))
                        .getMessage())));
    }
}
