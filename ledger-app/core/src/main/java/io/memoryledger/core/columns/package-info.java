/** Primitive storage for the aggregate, so that a million memories fit a small heap and snapshot as plain arrays. Rows count from 1; 0 means none. */
@NullMarked
package io.memoryledger.core.columns;

import org.jspecify.annotations.NullMarked;
