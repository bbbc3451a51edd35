package decant.run.verify;

import java.util.Set;

/**
 * What a cutover lets a verification take as settled.
 *
 * @param keptRows whether rows that have left the source may stay in the target, where the mode keeps them
 * @param rechecked the migrations of which only what a {@link Proof} leaves open is compared
 */
public record Reliance(boolean keptRows, Set<String> rechecked) {
    static final Reliance NONE = new Reliance(false, Set.of());
}
