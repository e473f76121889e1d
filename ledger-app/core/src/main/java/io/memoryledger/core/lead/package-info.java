/** Traces a stopped action to its source, and quarantines that source if the policy says so. */
@NullMarked
package io.memoryledger.core.lead;

import org.jspecify.annotations.NullMarked;
