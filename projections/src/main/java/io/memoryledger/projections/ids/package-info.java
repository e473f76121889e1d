/** Finding an id from its start, or from a key's name. */
@NullMarked
package io.memoryledger.projections.ids;

import org.jspecify.annotations.NullMarked;
