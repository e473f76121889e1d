/** The program's entry point. */
@NullMarked
package io.memoryledger.server;

import org.jspecify.annotations.NullMarked;
