/** Keeps each tenant's search index and vectors in step with its events, and answers recalls from them. */
@NullMarked
package io.memoryledger.engine.index;

import org.jspecify.annotations.NullMarked;
