/** Makes suspects of the items outside an incident's lineage that show its signs, now or when they arrive. */
@NullMarked
package io.memoryledger.core.watch;

import org.jspecify.annotations.NullMarked;
