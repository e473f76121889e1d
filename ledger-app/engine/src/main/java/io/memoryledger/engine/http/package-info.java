/** What the engine's calls to other services share. */
@NullMarked
package io.memoryledger.engine.http;

import org.jspecify.annotations.NullMarked;
