/** Resolves migrations against both schemas, and orders them. */
@NullMarked
package decant.run.plan;

import org.jspecify.annotations.NullMarked;
