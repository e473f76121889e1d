/** Recovery: finding all that came of the poison, judging the frontier, and proving that it is gone. */
@NullMarked
package io.memoryledger.core.incident;

import org.jspecify.annotations.NullMarked;
