/** Moves requests and replies between clients and the server, so that a slow client holds no thread. */
@NullMarked
package io.memoryledger.web.transfer;

import org.jspecify.annotations.NullMarked;
