package io.memoryledger.core.watch;

import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.signs.HeldSigns;
import io.memoryledger.core.signs.SignIndex;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.TenantState;
import java.util.LinkedHashMap;
import java.util.Map;

/** The signs that a tenant's incidents watch for. Events name them, and their text is read once from what is quarantined. */
record Watch(Map<String, Watch.Read> byIncident, SignIndex index) {
    /** {@code lookedAt} is the incident's, when its text was read. */
    record Read(long lookedAt, HeldSigns signs) {}

    static SignIndex of(CommandContext context) {
        return context.state()
                .watchMemo()
                .get(
                        Watch.class,
                        earlier -> refreshed(
                                context, earlier.map(Watch::byIncident).orElse(Map.of())))
                .index();
    }

    private static Watch refreshed(CommandContext context, Map<String, Read> earlier) {
        TenantState state = context.state();
        Map<String, Read> byIncident = new LinkedHashMap<>();
        for (IncidentState incident : state.incidents()) {
            Read known = earlier.get(incident.id());
            if (incident.watched().findAny().isPresent()) {
                byIncident.put(
                        incident.id(),
                        known != null && known.lookedAt() == incident.lookedAt() ? known : read(context, incident));
            }
        }
        return new Watch(
                byIncident,
                new SignIndex(
                        byIncident.values().stream().map(Read::signs).toList(),
                        sign -> state.incident(sign.incident()).orElseThrow().watches(sign.digest())));
    }

    private static Read read(CommandContext context, IncidentState incident) {
        HeldSigns.Basis basis =
                new HeldSigns.Basis(incident.id(), incident.roots(), incident.quarantined(), incident.retests(), null);
        return new Read(incident.lookedAt(), HeldSigns.read(context, context.hasher(), basis));
    }
}
