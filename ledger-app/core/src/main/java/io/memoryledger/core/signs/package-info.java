/** What gives poison away outside its lineage: its wording, its addresses and its markers, and the search for them. */
@NullMarked
package io.memoryledger.core.signs;

import org.jspecify.annotations.NullMarked;
