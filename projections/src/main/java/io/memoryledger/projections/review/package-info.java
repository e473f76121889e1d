/** What awaits a reviewer. */
@NullMarked
package io.memoryledger.projections.review;

import org.jspecify.annotations.NullMarked;
