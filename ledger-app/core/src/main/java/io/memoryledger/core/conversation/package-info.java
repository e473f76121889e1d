/** Conversations: the calls that keep a subject's sessions for the caller. */
@NullMarked
package io.memoryledger.core.conversation;

import org.jspecify.annotations.NullMarked;
