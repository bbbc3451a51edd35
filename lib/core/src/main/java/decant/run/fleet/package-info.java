/** Spreads a pass over other processes. */
@NullMarked
package decant.run.fleet;

import org.jspecify.annotations.NullMarked;
