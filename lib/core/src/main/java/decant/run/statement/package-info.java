/** Pairs the rows of a table-to-table statement with those of its target. */
@NullMarked
package decant.run.statement;

import org.jspecify.annotations.NullMarked;
