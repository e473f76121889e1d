/** The write boundary: what may become a memory, and under whose name. */
@NullMarked
package io.memoryledger.core.write;

import org.jspecify.annotations.NullMarked;
