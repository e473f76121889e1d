/** Memories in any status, now or at an earlier moment. */
@NullMarked
package io.memoryledger.projections.memories;

import org.jspecify.annotations.NullMarked;
