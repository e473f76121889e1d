/** Looks for an action's values in the texts that its session has seen. */
@NullMarked
package io.memoryledger.core.grounding;

import org.jspecify.annotations.NullMarked;
