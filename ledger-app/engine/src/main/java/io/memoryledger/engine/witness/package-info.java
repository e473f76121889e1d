/** Signed checkpoints and the journal of safeguards, kept outside the database, and the proofs that lead to them. */
@NullMarked
package io.memoryledger.engine.witness;

import org.jspecify.annotations.NullMarked;
