/** The search index that proposes and ranks the candidates of a recall. */
@NullMarked
package io.memoryledger.projections.recall;

import org.jspecify.annotations.NullMarked;
