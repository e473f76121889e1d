/** The tenant's events, as they are stored. */
@NullMarked
package io.memoryledger.projections.events;

import org.jspecify.annotations.NullMarked;
