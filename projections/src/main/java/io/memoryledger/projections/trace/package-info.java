/** Where an action, a memory, a session or a text may have come from. */
@NullMarked
package io.memoryledger.projections.trace;

import org.jspecify.annotations.NullMarked;
