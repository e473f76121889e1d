/** The commands that back a ledger up and restore it. */
@NullMarked
package io.memoryledger.server.backup;

import org.jspecify.annotations.NullMarked;
