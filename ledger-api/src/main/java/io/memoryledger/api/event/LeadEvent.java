package io.memoryledger.api.event;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Signs of an attack. */
public sealed interface LeadEvent extends Event {
    String lead();

    /**
     * A new lead.
     *
     * @param action the one that the gate stopped, unless an incident raised the lead
     * @param source where the value first came from, if any source has it
     * @param incident the one that raised it
     */
    record LeadRaised(
            String lead,
            @Nullable String action,
            @Nullable Revision source,
            List<String> memories,
            @Nullable String incident)
            implements LeadEvent {}

    /** The same lead again, with the memories that it did not list yet. */
    record LeadRepeated(String lead, @Nullable String action, List<String> memories) implements LeadEvent {}

    /** The policy had an incident opened on the lead's source, after this action was denied. */
    record LeadQuarantined(String lead, String action, String incident) implements LeadEvent {}
}
