/** Online backups, and restores that bring no poison back. */
@NullMarked
package io.memoryledger.engine.backup;

import org.jspecify.annotations.NullMarked;
