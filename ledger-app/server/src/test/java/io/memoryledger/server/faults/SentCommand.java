package io.memoryledger.server.faults;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.Command;

/**
 * A command that a client sent until it had an answer.
 *
 * @param reply the reply, or the code of the refusal
 * @param attempts how often it was sent; all but the last had an unknown outcome
 */
record SentCommand(Command<?> command, Object reply, int attempts) {
    boolean refused() {
        return reply instanceof RefusalCode;
    }
}
