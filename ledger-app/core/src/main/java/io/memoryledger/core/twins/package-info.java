/** Memories that recall shows as one, and that are therefore removed as one. */
@NullMarked
package io.memoryledger.core.twins;

import org.jspecify.annotations.NullMarked;
