/** Answers to queries, each worked out from a tenant's state, content and events. */
@NullMarked
package io.memoryledger.projections;

import org.jspecify.annotations.NullMarked;
