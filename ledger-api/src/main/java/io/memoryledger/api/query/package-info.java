/** Questions that change nothing, except that showing users' text to an auditor is recorded. */
@NullMarked
package io.memoryledger.api.query;

import org.jspecify.annotations.NullMarked;
