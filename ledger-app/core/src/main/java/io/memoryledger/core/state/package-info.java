/** A tenant's state, folded from its events alone: statuses, edges, tombstones, sessions and policy, and no text. */
@NullMarked
package io.memoryledger.core.state;

import org.jspecify.annotations.NullMarked;
