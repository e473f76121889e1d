package io.memoryledger.core.incident;

import io.memoryledger.core.decision.TriageFindings;

/** Reads and compares an incident's texts, outside any lock. It only proposes: the rule decides what is cleared. */
public interface TriageJudge {
    TriageFindings judge(TriageScope scope);
}
