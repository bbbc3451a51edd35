/** Takes constraints off for a load, and builds them afterwards. */
@NullMarked
package decant.run.schema;

import org.jspecify.annotations.NullMarked;
