/** Finds what would go wrong, and shows what a script would do, without writing. */
@NullMarked
package decant.run.check;

import org.jspecify.annotations.NullMarked;
