/** The lineage graph around an incident, a source or a memory. */
@NullMarked
package io.memoryledger.projections.lineage;

import org.jspecify.annotations.NullMarked;
