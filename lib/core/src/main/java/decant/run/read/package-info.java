/** Reads legacy rows and gives them their keys: in ranges, by key, or as one stream. */
@NullMarked
package decant.run.read;

import org.jspecify.annotations.NullMarked;
