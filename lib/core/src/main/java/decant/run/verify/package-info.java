/** Compares every value in the target with what the source and the script make it. */
@NullMarked
package decant.run.verify;

import org.jspecify.annotations.NullMarked;
