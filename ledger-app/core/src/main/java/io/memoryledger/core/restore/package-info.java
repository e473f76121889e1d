/** What outlives a restore, and how it is applied again to an older history. */
@NullMarked
package io.memoryledger.core.restore;

import org.jspecify.annotations.NullMarked;
