package io.memoryledger.api.model;

import io.memoryledger.api.WireName;
import java.util.Comparator;
import java.util.List;

/** What triage makes of a suspect, the gravest first. */
public enum Finding implements WireName {
    /** It shares something with the held text that its session's clean inputs do not explain. */
    CARRIES,
    /** It has something that could do or hide harm, and that no clean input of its session has. */
    UNEXPLAINED,
    NO_TRACE;

    public static Finding of(List<Evidence> evidence) {
        return evidence.stream()
                .map(each -> each.kind().finding())
                .min(Comparator.naturalOrder())
                .orElse(NO_TRACE);
    }
}
