/** Sessions, and exactly what each was given. */
@NullMarked
package io.memoryledger.projections.sessions;

import org.jspecify.annotations.NullMarked;
