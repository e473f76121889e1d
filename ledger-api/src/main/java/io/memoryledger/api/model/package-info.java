/** The values that calls carry and replies return. A list that is left out is empty. */
@NullMarked
package io.memoryledger.api.model;

import org.jspecify.annotations.NullMarked;
