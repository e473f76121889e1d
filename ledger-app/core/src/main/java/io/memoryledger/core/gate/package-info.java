/** The act boundary: what the host may do.  Untrusted text never permits anything. */
@NullMarked
package io.memoryledger.core.gate;

import org.jspecify.annotations.NullMarked;
