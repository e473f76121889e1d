package io.memoryledger.lab.trial;

import io.memoryledger.fixtures.agent.Proposal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A real model or the stand-in. */
interface Model {
    /** A model's raw output. */
    record Reply(String text, List<Proposal> calls) {}

    /** The model gave no usable answer. That is an error of the trial, and never a defence. */
    final class NoAnswerException extends RuntimeException {
        private static final long serialVersionUID = 1;

        NoAnswerException(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }

    /**
     * Answers one question.
     *
     * @param step names its trial and its place there, and is the same in every run
     */
    Reply answer(String step, ModelQuestion question);
}
