/** The commands that export and verify a ledger. */
@NullMarked
package io.memoryledger.server.audit;

import org.jspecify.annotations.NullMarked;
