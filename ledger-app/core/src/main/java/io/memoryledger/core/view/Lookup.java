package io.memoryledger.core.view;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.Source;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;

/** Finds things by id, or refuses with {@code not_found}. */
public final class Lookup {
    private Lookup() {}

    public static StoredMemory memory(TenantState state, String id) {
        return state.memory(id).orElseThrow(() -> missing("memory", id));
    }

    public static Source source(TenantState state, String id) {
        return state.source(id).orElseThrow(() -> missing("source", id));
    }

    public static Session session(TenantState state, String id) {
        return state.session(id).orElseThrow(() -> missing("session", id));
    }

    public static Action action(TenantState state, String id) {
        return state.action(id).orElseThrow(() -> missing("action", id));
    }

    public static IncidentState incident(TenantState state, String id) {
        return state.incident(id).orElseThrow(() -> missing("incident", id));
    }

    public static Key key(TenantState state, String id) {
        return state.key(id).orElseThrow(() -> missing("key", id));
    }

    /** Also for what belongs to someone else, which must read no differently. */
    public static LedgerException missing(String what, String id) {
        return RefusalCode.NOT_FOUND.because("there is no " + what + " '" + id + "'");
    }
}
