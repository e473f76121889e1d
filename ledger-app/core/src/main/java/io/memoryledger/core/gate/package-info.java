/** The act boundary: what the host may do. Memory text takes no part in it. */
@NullMarked
package io.memoryledger.core.gate;

import org.jspecify.annotations.NullMarked;
