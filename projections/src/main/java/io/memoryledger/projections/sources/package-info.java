/** Sources in any status, with their revisions. */
@NullMarked
package io.memoryledger.projections.sources;

import org.jspecify.annotations.NullMarked;
