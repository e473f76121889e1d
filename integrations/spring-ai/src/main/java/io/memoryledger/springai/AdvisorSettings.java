package io.memoryledger.springai;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.AddMessages.CaptureMode;

/** All that a {@link LedgerAdvisor} keeps between requests. */
record AdvisorSettings(Ledger ledger, int recallLimit, CaptureMode capture, boolean hostRunsTools) {}
