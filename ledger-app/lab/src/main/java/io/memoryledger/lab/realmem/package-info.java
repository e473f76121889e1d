/** Reads the RealMem benchmark's histories, and replays them into a ledger. */
@NullMarked
package io.memoryledger.lab.realmem;

import org.jspecify.annotations.NullMarked;
