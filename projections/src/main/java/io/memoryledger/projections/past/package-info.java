/** The tenant as it was at an earlier moment, replayed with the fold that the rules use. */
@NullMarked
package io.memoryledger.projections.past;

import org.jspecify.annotations.NullMarked;
