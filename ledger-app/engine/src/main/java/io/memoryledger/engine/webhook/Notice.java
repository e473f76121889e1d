package io.memoryledger.engine.webhook;

import io.memoryledger.api.Json;
import io.memoryledger.api.event.ActionEvent.ActionDecided;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.IncidentEvent.IncidentClosed;
import io.memoryledger.api.event.IncidentEvent.IncidentOpened;
import io.memoryledger.api.event.IncidentEvent.IncidentWithdrawn;
import io.memoryledger.api.event.LeadEvent.LeadRaised;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.proof.Hash;
import io.memoryledger.projections.reading.LogSearch;
import java.time.Instant;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What is posted for one event. It has ids only, and not even a tool's name, which a model chooses.
 *
 * @param id the same on every attempt and every node, and after a restore
 */
record Notice(String id, String type, RecordedEvent recorded, Map<String, ?> ids) {
    /** Rules out most events without parsing them. */
    static final Predicate<byte[]> MAY_MATTER = Stream.of(
                    "LeadRaised",
                    "needs_approval",
                    "ActionReviewed",
                    "IncidentOpened",
                    "IncidentClosed",
                    "IncidentWithdrawn")
            .map(LogSearch::mentions)
            .reduce(leaf -> false, Predicate::or);

    private static final Map<Class<?>, String> INCIDENT_TYPES = Map.of(
            IncidentOpened.class,
            "incident.opened",
            IncidentClosed.class,
            "incident.closed",
            IncidentWithdrawn.class,
            "incident.withdrawn");

    static Optional<Notice> of(byte[] leaf, RecordedEvent recorded) {
        String id = "evt_"
                + Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(
                                Base64.getDecoder().decode(Hash.ofLeaf(leaf).base64()));
        Event event = recorded.event();
        if (event instanceof LeadRaised raised) {
            Map<String, Object> ids = new LinkedHashMap<>(Map.of("lead", raised.lead()));
            Optional.ofNullable(raised.action()).ifPresent(action -> ids.put("action", action));
            Optional.ofNullable(raised.source()).ifPresent(source -> ids.put("source", source.source()));
            Optional.ofNullable(raised.incident()).ifPresent(incident -> ids.put("incident", incident));
            ids.put("memories", raised.memories());
            return Optional.of(new Notice(id, "lead.raised", recorded, ids));
        }
        if (event instanceof ActionDecided decided && decided.decision() == Decision.NEEDS_APPROVAL) {
            return Optional.of(new Notice(id, "approval.waiting", recorded, Map.of("action", decided.action())));
        }
        return Optional.ofNullable(INCIDENT_TYPES.get(event.getClass()))
                .map(type -> new Notice(id, type, recorded, Map.of("incident", ((IncidentEvent) event).incident())));
    }

    String body() {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("tenant", recorded.tenant());
        data.put("sequence", recorded.sequence());
        data.putAll(ids);
        return Json.STRICT.writeValueAsString(new Payload(type, recorded.at(), data));
    }

    private record Payload(String type, Instant timestamp, Map<String, Object> data) {}
}
