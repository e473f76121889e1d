/** Online backups, and restores that bring no poison back. */
@NullMarked
package io.memoryledger.server.backup;

import org.jspecify.annotations.NullMarked;
