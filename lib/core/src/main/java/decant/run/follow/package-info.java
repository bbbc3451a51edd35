/** Keeps a target in step with a source's log, up to the cutover. */
@NullMarked
package decant.run.follow;

import org.jspecify.annotations.NullMarked;
