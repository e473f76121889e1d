/** The boundary between subjects' ids, which callers see, and pseudonyms, which are stored. Rules see neither side. */
@NullMarked
package io.memoryledger.core.subject;

import org.jspecify.annotations.NullMarked;
