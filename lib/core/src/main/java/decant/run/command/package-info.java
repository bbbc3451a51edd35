/** Whole commands: run, refresh, rollback and status. */
@NullMarked
package decant.run.command;

import org.jspecify.annotations.NullMarked;
