/** What the gate was asked, and what it answered. */
@NullMarked
package io.memoryledger.projections.actions;

import org.jspecify.annotations.NullMarked;
