/** What a caller gives the pipeline, and what it gets back. The packages within are the pipeline, and no API. */
@NullMarked
package decant.run;

import org.jspecify.annotations.NullMarked;
