/** The command line: a command for each call of the API, and what all commands share. */
@NullMarked
package io.memoryledger.server.cli;

import org.jspecify.annotations.NullMarked;
