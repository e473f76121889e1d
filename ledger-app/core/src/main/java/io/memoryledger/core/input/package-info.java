/** The shape and size that every call must have, whichever door it came through. */
@NullMarked
package io.memoryledger.core.input;

import org.jspecify.annotations.NullMarked;
