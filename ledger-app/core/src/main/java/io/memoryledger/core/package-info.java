/** The way into the rules: gather evidence for a command, decide it, and the thin Axon aggregate around that. */
@NullMarked
package io.memoryledger.core;

import org.jspecify.annotations.NullMarked;
