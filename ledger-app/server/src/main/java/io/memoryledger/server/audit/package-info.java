/** The auditor's commands: exporting a log, verifying an export, and checking a stopped ledger. */
@NullMarked
package io.memoryledger.server.audit;

import org.jspecify.annotations.NullMarked;
