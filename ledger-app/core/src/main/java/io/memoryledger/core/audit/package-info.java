/** Erasure, and the record of who read users' text. */
@NullMarked
package io.memoryledger.core.audit;

import org.jspecify.annotations.NullMarked;
