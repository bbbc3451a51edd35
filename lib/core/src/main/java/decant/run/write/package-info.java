/** Makes the target and the ledger match one batch of mapped rows. */
@NullMarked
package decant.run.write;

import org.jspecify.annotations.NullMarked;
