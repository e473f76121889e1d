/** The history of an incident, a source, a memory or a session, in plain sentences. */
@NullMarked
package io.memoryledger.projections.timeline;

import org.jspecify.annotations.NullMarked;
