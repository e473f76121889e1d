/** What the projections share: reading text and paging without holding up writes. */
@NullMarked
package io.memoryledger.projections.reading;

import org.jspecify.annotations.NullMarked;
