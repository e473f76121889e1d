package io.memoryledger.core.lead;

import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.event.IncidentEvent.IncidentOpened;
import io.memoryledger.api.event.LeadEvent.LeadQuarantined;
import io.memoryledger.api.event.LeadEvent.LeadRaised;
import io.memoryledger.api.event.LeadEvent.LeadRepeated;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Roots;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.grounding.SeenText;
import io.memoryledger.core.incident.Incidents;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredLead;
import io.memoryledger.core.state.StoredMemory;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records leads. */
public final class Leads {
    private static final int MOST_MEMORIES = 100;

    private Leads() {}

    /**
     * Drafts a lead, or its repeat if the state has one for the same source, and gives its id. One command drafts at
     * most one for a source.
     *
     * @param action null for a lead that an incident raises
     * @param source may be null only if there are memories
     * @param incident the one that raises it, if any
     */
    public static String raise(
            CommandContext context,
            @Nullable String action,
            @Nullable Revision source,
            List<String> memories,
            @Nullable String incident) {
        LeadRaised raised = new LeadRaised(
                context.newId("lead"),
                action,
                source,
                memories.stream().limit(MOST_MEMORIES).toList(),
                incident);
        StoredLead known = StoredLead.repeatedBy(context.state(), raised).orElse(null);
        if (known == null) {
            context.append(raised);
            return raised.lead();
        }
        List<String> listed = known.memories();
        List<String> more = raised.memories().stream()
                .filter(memory -> !listed.contains(memory))
                .limit(MOST_MEMORIES - (long) listed.size())
                .toList();
        context.append(new LeadRepeated(known.id(), action, more));
        return known.id();
    }

    /** For an action that the gate has just denied or held. {@code text} has searched all that its session has seen. */
    public static void afterStop(CommandContext context, Session session, StoppedAction stopped, SeenText text) {
        Provenance provenance = new Provenance(session, text);
        if (provenance.carriers().isEmpty()) {
            return;
        }
        Optional<SourceRevision> source = provenance.source();
        List<String> memories = provenance.carriers().stream()
                .filter(StoredMemory.class::isInstance)
                .map(Item::id)
                .toList();
        if (source.isEmpty() && memories.isEmpty()) {
            // The session saw only sources that repeat a memory which it did not see itself.
            memories = List.of(provenance.firstWithClue().id());
        }
        String lead = raise(
                context, stopped.answer().id(), source.map(SourceRevision::ref).orElse(null), memories, null);
        if (source.isPresent() && new LeadQuarantine(context, session, provenance, source.get()).isDue(stopped)) {
            quarantine(context, lead, stopped.answer().id(), source.get());
        }
    }

    private static void quarantine(CommandContext context, String lead, String action, SourceRevision source) {
        String reason = "Opened by the policy, for the lead " + lead + " from the denied action " + action;
        Incidents.open(context, new OpenIncident(Roots.ofSource(source.id(), source.number()), reason, false));
        String incident = context.drafts().stream()
                .flatMap(draft ->
                        draft.event() instanceof IncidentOpened opened ? Stream.of(opened.incident()) : Stream.empty())
                .findFirst()
                .orElseThrow();
        context.append(new LeadQuarantined(lead, action, incident));
    }
}
