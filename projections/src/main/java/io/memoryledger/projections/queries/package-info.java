/** Which projection answers which query. */
@NullMarked
package io.memoryledger.projections.queries;

import org.jspecify.annotations.NullMarked;
