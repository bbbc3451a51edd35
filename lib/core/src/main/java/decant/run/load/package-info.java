/** Drives the batches of one table through the workers. */
@NullMarked
package decant.run.load;

import org.jspecify.annotations.NullMarked;
