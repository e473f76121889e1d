/** Gives a Spring AI chat client memory from a ledger, and puts its tools behind the gate. */
@NullMarked
package io.memoryledger.springai;

import org.jspecify.annotations.NullMarked;
