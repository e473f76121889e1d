/** Threads, metrics and failures, as every part of the engine handles them. */
@NullMarked
package io.memoryledger.engine.support;

import org.jspecify.annotations.NullMarked;
