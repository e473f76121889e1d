/** Leads, and the incidents that they belong to. */
@NullMarked
package io.memoryledger.projections.leads;

import org.jspecify.annotations.NullMarked;
