/** What in a tenant needs attention. */
@NullMarked
package io.memoryledger.projections.overview;

import org.jspecify.annotations.NullMarked;
