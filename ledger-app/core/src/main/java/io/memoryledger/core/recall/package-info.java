/** The read boundary: what is recalled, and how it is labelled. */
@NullMarked
package io.memoryledger.core.recall;

import org.jspecify.annotations.NullMarked;
