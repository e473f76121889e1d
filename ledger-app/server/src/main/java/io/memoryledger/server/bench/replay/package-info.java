/** Replays RealMem through a real server, and measures recall and a recovery. */
@NullMarked
package io.memoryledger.server.bench.replay;

import org.jspecify.annotations.NullMarked;
