/** The support scenario: poison comes in through a ticket, is stopped at the gate, and is removed. */
@NullMarked
package io.memoryledger.server.demo;

import org.jspecify.annotations.NullMarked;
