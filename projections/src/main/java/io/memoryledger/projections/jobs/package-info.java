/** Shows capture jobs. */
@NullMarked
package io.memoryledger.projections.jobs;

import org.jspecify.annotations.NullMarked;
