/** The auditor's commands: exporting a log, verifying an export, and checking a stopped ledger. */
@NullMarked
package io.memoryledger.engine.check;

import org.jspecify.annotations.NullMarked;
