/** Signed checkpoints and a copy of every event, kept outside the database, and the proofs that lead to them. */
@NullMarked
package io.memoryledger.engine.witness;

import org.jspecify.annotations.NullMarked;
