package io.memoryledger.spring;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Stops the start, and names the setting to change. It never quotes the value, which may be a secret. */
final class LedgerSettingException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String setting;

    LedgerSettingException(String setting, String problem) {
        this(setting, problem, null);
    }

    LedgerSettingException(String setting, String problem, @Nullable Throwable cause) {
        super(setting + ": " + problem, cause);
        this.setting = setting;
    }

    /** Has Spring Boot print the message in place of a stack trace. */
    static final class Analyzer extends AbstractFailureAnalyzer<LedgerSettingException> {
        @Override
        protected FailureAnalysis analyze(Throwable failure, LedgerSettingException cause) {
            return new FailureAnalysis(
                    String.valueOf(cause.getMessage()), "Correct " + cause.setting + ", and start again.", cause);
        }
    }
}
