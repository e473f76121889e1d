package io.memoryledger.api.event;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import io.memoryledger.api.event.CaptureEvent.MemoryWritten;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * The names and versions under which events are stored. The names are fixed, so that renaming a class cannot orphan a
 * log. To raise a version, add an upcaster to the end of its line: {@code type("A", A.class, v1 -> v1.putArray("ids"))}.
 */
public final class EventTypes {
    private static final String DERIVED = "MemoryDerived";

    private static final Map<String, EventFormat> BY_NAME = Map.ofEntries(
            type("TenantCreated", AccessEvent.TenantCreated.class),
            type("KeyCreated", AccessEvent.KeyCreated.class, v1 -> {}),
            type("KeyRotated", AccessEvent.KeyRotated.class),
            type("KeyRevoked", AccessEvent.KeyRevoked.class),
            type("PolicySet", AccessEvent.PolicySet.class, EventTypes::addPolicyDefaults),
            type("ModelSet", AccessEvent.ModelSet.class),
            type("ModelRemoved", AccessEvent.ModelRemoved.class),
            type("Suspended", AccessEvent.Suspended.class),
            type("Resumed", AccessEvent.Resumed.class),
            type("SourceRegistered", CaptureEvent.SourceRegistered.class),
            type("SessionOpened", CaptureEvent.SessionOpened.class),
            type("SessionClosed", CaptureEvent.SessionClosed.class),
            type("SourceRead", CaptureEvent.SourceRead.class),
            type("MemoryWritten", MemoryWritten.class),
            type("TwinsSuperseded", CaptureEvent.TwinsSuperseded.class),
            type("MemoryRetracted", CaptureEvent.MemoryRetracted.class, v1 -> {}),
            type("MemoryReviewed", CaptureEvent.MemoryReviewed.class),
            type("MemoriesRecalled", CaptureEvent.MemoriesRecalled.class),
            type("WriteRefused", CaptureEvent.WriteRefused.class),
            type("ConversationStarted", ConversationEvent.ConversationStarted.class),
            type("MessageAdded", ConversationEvent.MessageAdded.class),
            type("ContextPlaced", ConversationEvent.ContextPlaced.class),
            type("ConversationContinued", ConversationEvent.ConversationContinued.class),
            type("ItemsSeen", ConversationEvent.ItemsSeen.class),
            type("CaptureQueued", JobEvent.CaptureQueued.class),
            type("CaptureStarted", JobEvent.CaptureStarted.class),
            type("CaptureFailed", JobEvent.CaptureFailed.class),
            type("CaptureEnded", JobEvent.CaptureEnded.class),
            type("ActionDecided", ActionEvent.ActionDecided.class),
            type("ActionReviewed", ActionEvent.ActionReviewed.class),
            type("ActionOutcomeReported", ActionEvent.ActionOutcomeReported.class),
            type("LeadRaised", LeadEvent.LeadRaised.class),
            type("LeadRepeated", LeadEvent.LeadRepeated.class),
            type("LeadQuarantined", LeadEvent.LeadQuarantined.class),
            type("IncidentOpened", IncidentEvent.IncidentOpened.class),
            type("RootsAdded", IncidentEvent.RootsAdded.class),
            type("VerdictsGiven", IncidentEvent.VerdictsGiven.class),
            type("SuspectsTriaged", IncidentEvent.SuspectsTriaged.class),
            type("MemoriesQuarantined", IncidentEvent.MemoriesQuarantined.class),
            type("SourceTombstoned", IncidentEvent.SourceTombstoned.class),
            type("TombstoneLifted", IncidentEvent.TombstoneLifted.class),
            type("TextsBarred", IncidentEvent.TextsBarred.class),
            type("ItemsSuspected", IncidentEvent.ItemsSuspected.class),
            type("OutsideSuspectsFound", IncidentEvent.OutsideSuspectsFound.class),
            type("LookedOutside", IncidentEvent.LookedOutside.class),
            type("ItemsReturned", IncidentEvent.ItemsReturned.class),
            type("ChangesQuestioned", IncidentEvent.ChangesQuestioned.class),
            type("ChangesJudged", IncidentEvent.ChangesJudged.class),
            type("ChangesUndone", IncidentEvent.ChangesUndone.class),
            type("IncidentRetested", IncidentEvent.IncidentRetested.class),
            type("IncidentClosed", IncidentEvent.IncidentClosed.class),
            type("IncidentReopened", IncidentEvent.IncidentReopened.class),
            type("IncidentWithdrawn", IncidentEvent.IncidentWithdrawn.class),
            type("ItemsErased", AuditEvent.ItemsErased.class, v1 -> {
                v1.putArray("quotedIn");
                v1.putArray("barredImports");
            }),
            type("SubjectReadmitted", AuditEvent.SubjectReadmitted.class),
            type("SubjectNamed", AuditEvent.SubjectNamed.class),
            type("SubjectLinked", AuditEvent.SubjectLinked.class),
            type("TextAudited", AuditEvent.TextAudited.class),
            type("LedgerRestored", AuditEvent.LedgerRestored.class, v1 -> v1.putArray("lostText")));

    private static final Map<Class<?>, String> BY_CLASS = BY_NAME.entrySet().stream()
            .collect(Collectors.toMap(stored -> stored.getValue().type(), Map.Entry::getKey));

    private EventTypes() {}

    public static Set<String> names() {
        return Stream.concat(BY_NAME.keySet().stream(), Stream.of(DERIVED)).collect(Collectors.toUnmodifiableSet());
    }

    public static String nameOf(Event event) {
        boolean derived =
                event instanceof MemoryWritten written && !written.parents().isEmpty();
        return derived ? DERIVED : requireNonNull(BY_CLASS.get(event.getClass()));
    }

    public static int versionOf(String name) {
        return formatOf(name, 1).version();
    }

    /** Never skips what it does not know: that could be a quarantine. */
    static EventFormat formatOf(String name, int version) {
        EventFormat format = BY_NAME.get(name.equals(DERIVED) ? "MemoryWritten" : name);
        if (format == null || version < 1 || version > format.version()) {
            throw new IllegalStateException("unknown event " + name + " version " + version
                    + ": a later release wrote this log, so upgrade to read it");
        }
        return format;
    }

    private static void addPolicyDefaults(ObjectNode v1) {
        v1.withObjectProperty("policy")
                .putObject("capture")
                .put("automatic", false)
                .putArray("roles")
                .add("user");
        v1.withObjectProperty("policy").put("onLead", "alert");
        v1.at("/policy/actions").forEach(action -> {
            ((ObjectNode) action).putArray("grounded");
            ((ObjectNode) action).putArray("cases");
        });
    }

    @SafeVarargs
    private static Map.Entry<String, EventFormat> type(
            String name, Class<? extends Event> type, Consumer<ObjectNode>... upcasters) {
        return entry(name, new EventFormat(type, List.of(upcasters)));
    }
}
