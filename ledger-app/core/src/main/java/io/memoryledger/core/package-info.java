/** The way into the rules: do a command's searches, decide it, and the thin Axon aggregate around that. */
@NullMarked
package io.memoryledger.core;

import org.jspecify.annotations.NullMarked;
