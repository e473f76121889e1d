/** Merkle proofs, signed checkpoints and the checking of an exported log, with no server. */
@NullMarked
package io.memoryledger.api.proof;

import org.jspecify.annotations.NullMarked;
