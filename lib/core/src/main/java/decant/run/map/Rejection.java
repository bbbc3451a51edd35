package decant.run.map;

import decant.artifact.ArtifactException;
import decant.mapping.Origin;
import decant.run.Reject;
import decant.run.work.Retry;
import decant.store.Ledger;
import decant.store.Refused;
import decant.value.BadValue;
import decant.value.Mistake;
import decant.value.Texts;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Rejects the legacy row in hand. */
public final class Rejection extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int MOST_CHARACTERS = 2000;
    private static final String FAILS = "fails ";

    public final transient Ledger.Note note;

    Rejection(Ledger.Note note) {
        super(note.reason(), null, false, false);
        this.note = note;
    }

    /** The value is the raw one at fault, if there is one. */
    public static Ledger.Note note(String column, @Nullable String value, String reason, String detail) {
        return new Ledger.Note(Ledger.Note.Kind.REJECTED, 0, column, value, storable(reason), storable(detail));
    }

    public static Ledger.Note note(String column, BadValue bad) {
        String value = Texts.show(bad.raw());
        return note(
                column,
                value,
                bad.reason(),
                (bad.raw() == null ? "the value " : "'" + value + "' ") + bad.reason() + ".");
    }

    public static Ledger.Note note(Refused refused) {
        return note(refused.column(), null, refused.reason(), refused.detail()).as(Ledger.Note.Kind.REFUSED, 0);
    }

    /** @param trouble what the rules that could not be tested threw */
    static Ledger.Note note(String table, List<String> failedRules, String trouble) {
        String reason = FAILS + '"' + String.join("\", \"", failedRules) + '"';
        return note(table, null, reason, reason + "." + trouble);
    }

    /** A reject's reason as another reject's message cites it: a rule by its name alone. */
    public static String cited(Ledger.Note note) {
        String reason = note.reason();
        return reason.startsWith(FAILS + '"')
                ? reason.substring(FAILS.length())
                : '"' + (note.column() + " " + reason).strip() + '"';
    }

    /** A script's own exception. What it says may hold row values, and so stays out of the reason. */
    static Ledger.Note note(String column, Throwable thrown, Origin declared) {
        if (thrown instanceof ArtifactException bad) {
            return note(column, null, "has an artifact that " + bad.reason(), String.valueOf(bad.getMessage()));
        }
        Origin where = declared.refine(thrown);
        String reason = thrown.getClass().getSimpleName() + (where.place().isEmpty() ? "" : " at " + where.place());
        return note(
                column, null, reason, thrown.getMessage() == null ? reason : thrown.getMessage() + " (" + reason + ")");
    }

    public static Reject reject(String migration, String key, Ledger.Note note) {
        return new Reject(migration, key, note.column(), note.value(), note.reason(), note.detail());
    }

    /** A bad row is rejected; a bad set-up stops the table. */
    public static RuntimeException failure(String column, Origin origin, Throwable thrown) {
        if (thrown instanceof Mistake mistake) {
            return origin.refine(mistake).locate(mistake);
        }
        if (thrown instanceof Rejection || Retry.mayPass(thrown)) {
            return (RuntimeException) thrown;
        }
        return new Rejection(
                thrown instanceof BadValue bad ? Rejection.note(column, bad) : Rejection.note(column, thrown, origin));
    }

    /** Runs a script's code. */
    static @Nullable Object guarded(String column, Origin origin, Callable<@Nullable Object> code) {
        try {
            return code.call();
        } catch (Exception | AssertionError | StackOverflowError thrown) {
            throw failure(column, origin, thrown);
        }
    }

    private static String storable(String text) {
        return text.substring(0, Math.min(text.length(), MOST_CHARACTERS)).replace("\0", "\\0");
    }
}
