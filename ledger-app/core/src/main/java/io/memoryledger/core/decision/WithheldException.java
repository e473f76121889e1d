package io.memoryledger.core.decision;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.TenantState;
import java.util.List;
import java.util.function.Predicate;

/** A refusal that incidents' holds caused, which belongs on their timelines. */
public final class WithheldException extends LedgerException {
    private static final long serialVersionUID = 1;

    private final transient List<String> incidents;

    public WithheldException(RefusalCode code, String detail, TenantState state, Predicate<IncidentState> responsible) {
        super(code, detail);
        incidents = state.incidents().stream()
                .filter(responsible)
                .map(IncidentState::id)
                .toList();
    }

    public List<String> incidents() {
        return incidents;
    }
}
