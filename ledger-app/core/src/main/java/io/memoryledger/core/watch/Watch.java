package io.memoryledger.core.watch;

import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.incident.UnlinkedWrite;
import io.memoryledger.core.signs.HeldSigns;
import io.memoryledger.core.signs.LostSigns;
import io.memoryledger.core.signs.SignIndex;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.TenantState;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What a tenant's incidents watch for: signs, and the writes of those who have just recalled poison. Events name the
 * signs, and their text is read once from what is quarantined.
 */
record Watch(Map<String, Watch.Read> byIncident, SignIndex index, LostSigns lost, ExposedCallers exposed) {
    /** {@code lookedAt} is the incident's, when this was read. */
    record Read(long lookedAt, Optional<HeldSigns> signs, Map<UnlinkedWrite.Caller, Instant> deadlines) {}

    static Watch of(CommandContext context) {
        return context.state()
                .watchMemo()
                .get(
                        Watch.class,
                        earlier -> refreshed(
                                context, earlier.map(Watch::byIncident).orElse(Map.of())));
    }

    boolean hasSigns() {
        return !index.isEmpty() || !lost.isEmpty();
    }

    private static Watch refreshed(CommandContext context, Map<String, Read> earlier) {
        TenantState state = context.state();
        Map<String, Read> byIncident = new LinkedHashMap<>();
        ExposedCallers exposed = new ExposedCallers();
        for (IncidentState incident : state.incidents()) {
            if (incident.lookedAt() != 0 && incident.status() != IncidentStatus.WITHDRAWN) {
                Read known = earlier.get(incident.id());
                Read read = known != null && known.lookedAt() == incident.lookedAt() ? known : read(context, incident);
                byIncident.put(incident.id(), read);
                exposed.add(incident.id(), read.deadlines());
            }
        }
        return new Watch(
                byIncident,
                new SignIndex(
                        context.hasher(),
                        byIncident.values().stream()
                                .flatMap(read -> read.signs().stream())
                                .toList(),
                        sign -> state.incident(sign.incident()).orElseThrow().watches(sign.digest())),
                new LostSigns(state, context.hasher()),
                exposed);
    }

    private static Read read(CommandContext context, IncidentState incident) {
        HeldSigns.Basis basis = HeldSigns.Basis.of(incident, incident.roots(), incident.quarantined(), null);
        return new Read(
                incident.lookedAt(),
                incident.watched().findAny().map(any -> HeldSigns.read(context, context.hasher(), basis)),
                UnlinkedWrite.deadlines(context.state(), incident));
    }
}
