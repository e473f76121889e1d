/** What a search needs to know of human languages: their words, numbers and dates. */
@NullMarked
package io.memoryledger.projections.language;

import org.jspecify.annotations.NullMarked;
