/** The tenant's chat model: its setting and its key. No rule calls the model. */
@NullMarked
package io.memoryledger.core.model;

import org.jspecify.annotations.NullMarked;
