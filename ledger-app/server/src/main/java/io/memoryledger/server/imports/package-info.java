/** Reads other systems' memory files, and the ledger's own export, as notes. */
@NullMarked
package io.memoryledger.server.imports;

import org.jspecify.annotations.NullMarked;
