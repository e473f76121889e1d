/** The commands that put the ledger into a Claude Code project. */
@NullMarked
package io.memoryledger.server.claudecode;

import org.jspecify.annotations.NullMarked;
