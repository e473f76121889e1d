package io.memoryledger.api.event;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import io.memoryledger.api.event.CaptureEvent.MemoryWritten;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The names under which events are stored. They are fixed, so that renaming a class cannot orphan a log. */
public final class EventTypes {
    private static final String DERIVED = "MemoryDerived";

    private static final Map<String, Stored> BY_NAME = Map.ofEntries(
            v1("TenantCreated", AccessEvent.TenantCreated.class),
            v1("KeyCreated", AccessEvent.KeyCreated.class),
            v1("KeyRevoked", AccessEvent.KeyRevoked.class),
            v1("PolicySet", AccessEvent.PolicySet.class),
            v1("Suspended", AccessEvent.Suspended.class),
            v1("Resumed", AccessEvent.Resumed.class),
            v1("SourceRegistered", CaptureEvent.SourceRegistered.class),
            v1("SessionOpened", CaptureEvent.SessionOpened.class),
            v1("SessionClosed", CaptureEvent.SessionClosed.class),
            v1("SourceRead", CaptureEvent.SourceRead.class),
            v1("MemoryWritten", MemoryWritten.class),
            v1(DERIVED, MemoryWritten.class),
            v1("MemoryRetracted", CaptureEvent.MemoryRetracted.class),
            v1("MemoryReviewed", CaptureEvent.MemoryReviewed.class),
            v1("MemoriesRecalled", CaptureEvent.MemoriesRecalled.class),
            v1("WriteRefused", CaptureEvent.WriteRefused.class),
            v1("ActionDecided", ActionEvent.ActionDecided.class),
            v1("ActionReviewed", ActionEvent.ActionReviewed.class),
            v1("ActionOutcomeReported", ActionEvent.ActionOutcomeReported.class),
            v1("IncidentOpened", IncidentEvent.IncidentOpened.class),
            v1("RootsAdded", IncidentEvent.RootsAdded.class),
            v1("VerdictsGiven", IncidentEvent.VerdictsGiven.class),
            v1("MemoriesQuarantined", IncidentEvent.MemoriesQuarantined.class),
            v1("SourceTombstoned", IncidentEvent.SourceTombstoned.class),
            v1("TombstoneLifted", IncidentEvent.TombstoneLifted.class),
            v1("TextsBarred", IncidentEvent.TextsBarred.class),
            v1("ItemsSuspected", IncidentEvent.ItemsSuspected.class),
            v1("ItemsReturned", IncidentEvent.ItemsReturned.class),
            v1("ChangesUndone", IncidentEvent.ChangesUndone.class),
            v1("IncidentRetested", IncidentEvent.IncidentRetested.class),
            v1("IncidentClosed", IncidentEvent.IncidentClosed.class),
            v1("IncidentWithdrawn", IncidentEvent.IncidentWithdrawn.class),
            v1("ItemsErased", AuditEvent.ItemsErased.class),
            v1("TextAudited", AuditEvent.TextAudited.class),
            v1("LedgerRestored", AuditEvent.LedgerRestored.class));

    private static final Map<Class<?>, String> BY_CLASS = BY_NAME.entrySet().stream()
            .filter(stored -> !stored.getKey().equals(DERIVED))
            .collect(Collectors.toMap(stored -> stored.getValue().type(), Map.Entry::getKey));

    private EventTypes() {}

    public static Set<String> names() {
        return BY_NAME.keySet();
    }

    public static String nameOf(Event event) {
        boolean derived =
                event instanceof MemoryWritten written && !written.parents().isEmpty();
        return derived ? DERIVED : requireNonNull(BY_CLASS.get(event.getClass()));
    }

    public static int versionOf(String name) {
        return requireNonNull(BY_NAME.get(name)).version();
    }

    /** Never skips what it does not know: that could be a quarantine. */
    static Class<? extends Event> classOf(String name, int version) {
        Stored stored = BY_NAME.get(name);
        if (stored == null || stored.version() != version) {
            throw new IllegalStateException("unknown event " + name + " version " + version
                    + ": a later release wrote this log, so upgrade to read it");
        }
        return stored.type();
    }

    private static Map.Entry<String, Stored> v1(String name, Class<? extends Event> type) {
        return entry(name, new Stored(type, 1));
    }

    private record Stored(Class<? extends Event> type, int version) {}
}
