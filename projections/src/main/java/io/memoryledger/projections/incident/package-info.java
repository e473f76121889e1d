/** What an incident holds and why, what is left to judge, and its report. */
@NullMarked
package io.memoryledger.projections.incident;

import org.jspecify.annotations.NullMarked;
