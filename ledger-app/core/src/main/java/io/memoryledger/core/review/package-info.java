/** The only way in which trust or scope rises: another key's review. */
@NullMarked
package io.memoryledger.core.review;

import org.jspecify.annotations.NullMarked;
