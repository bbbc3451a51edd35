/** Runs a script over legacy rows, and holds what becomes of each until it is written. */
@NullMarked
package decant.run.map;

import org.jspecify.annotations.NullMarked;
