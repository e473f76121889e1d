/** Claude Code's hooks, as an adapter on the conversation calls. */
@NullMarked
package io.memoryledger.web.hooks;

import org.jspecify.annotations.NullMarked;
