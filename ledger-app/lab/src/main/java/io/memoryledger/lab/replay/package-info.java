/** Replays RealMem through a real server, and measures recall and a recovery. */
@NullMarked
package io.memoryledger.lab.replay;

import org.jspecify.annotations.NullMarked;
