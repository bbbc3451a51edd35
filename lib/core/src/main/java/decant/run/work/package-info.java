/** Threads, their order, and trying again. */
@NullMarked
package decant.run.work;

import org.jspecify.annotations.NullMarked;
