/** Reads the RealMem benchmark's histories, and replays them into a ledger. */
@NullMarked
package io.memoryledger.server.realmem;

import org.jspecify.annotations.NullMarked;
