/** Registering and reading sources, and the tombstones that keep poison from coming back. */
@NullMarked
package io.memoryledger.core.source;

import org.jspecify.annotations.NullMarked;
