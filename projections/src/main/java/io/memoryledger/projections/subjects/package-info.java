/** Who the subjects are, and all that is held on one. */
@NullMarked
package io.memoryledger.projections.subjects;

import org.jspecify.annotations.NullMarked;
