/** Finds the remarks that quote what is being erased. */
@NullMarked
package io.memoryledger.core.quotes;

import org.jspecify.annotations.NullMarked;
