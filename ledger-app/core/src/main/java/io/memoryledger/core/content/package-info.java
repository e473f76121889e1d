/** Text, which lives beside the events so that it can be erased, and the keyed hashes that stand in for it. */
@NullMarked
package io.memoryledger.core.content;

import org.jspecify.annotations.NullMarked;
