/** What a rule is given, and what it gives back. */
@NullMarked
package io.memoryledger.core.decision;

import org.jspecify.annotations.NullMarked;
