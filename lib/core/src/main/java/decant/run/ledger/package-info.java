/** What the ledger's records mean, the key cache over them, and the way to a fenced transaction. */
@NullMarked
package decant.run.ledger;

import org.jspecify.annotations.NullMarked;
