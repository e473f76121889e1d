package io.memoryledger.core.state;

import static io.memoryledger.core.state.EventCases.always;
import static io.memoryledger.core.state.EventCases.answer;

import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.IncidentEvent.ChangesJudged;
import io.memoryledger.api.event.IncidentEvent.ChangesQuestioned;
import io.memoryledger.api.event.IncidentEvent.ChangesUndone;
import io.memoryledger.api.event.IncidentEvent.IncidentClosed;
import io.memoryledger.api.event.IncidentEvent.IncidentOpened;
import io.memoryledger.api.event.IncidentEvent.IncidentReopened;
import io.memoryledger.api.event.IncidentEvent.IncidentRetested;
import io.memoryledger.api.event.IncidentEvent.IncidentWithdrawn;
import io.memoryledger.api.event.IncidentEvent.ItemsReturned;
import io.memoryledger.api.event.IncidentEvent.ItemsSuspected;
import io.memoryledger.api.event.IncidentEvent.LookedOutside;
import io.memoryledger.api.event.IncidentEvent.MemoriesQuarantined;
import io.memoryledger.api.event.IncidentEvent.OutsideSuspectsFound;
import io.memoryledger.api.event.IncidentEvent.RootsAdded;
import io.memoryledger.api.event.IncidentEvent.SourceTombstoned;
import io.memoryledger.api.event.IncidentEvent.SuspectsTriaged;
import io.memoryledger.api.event.IncidentEvent.TextsBarred;
import io.memoryledger.api.event.IncidentEvent.TombstoneLifted;
import io.memoryledger.api.event.IncidentEvent.VerdictsGiven;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Status;
import java.util.List;

/** The items whose hold one event of an incident changes, and what that incident then takes them to be. */
public record HoldEffect(ItemRefs items, Status status) {
    private static final HoldEffect NONE = new HoldEffect(new ItemRefs(List.of(), List.of()), Status.ACTIVE);

    private static final EventCases<Void, HoldEffect> CASES = new EventCases<>(
            IncidentEvent.class,
            answer(
                    MemoriesQuarantined.class,
                    event -> new HoldEffect(new ItemRefs(event.memories(), List.of()), Status.QUARANTINED)),
            answer(SourceTombstoned.class, event -> new HoldEffect(revisionsOf(event), Status.QUARANTINED)),
            answer(ItemsSuspected.class, event -> new HoldEffect(event.items(), Status.SUSPECT)),
            answer(ItemsReturned.class, event -> new HoldEffect(event.items(), Status.ACTIVE)),
            always(
                    NONE,
                    IncidentOpened.class,
                    RootsAdded.class,
                    VerdictsGiven.class,
                    SuspectsTriaged.class,
                    TombstoneLifted.class,
                    TextsBarred.class),
            always(NONE, ChangesQuestioned.class, ChangesJudged.class, IncidentReopened.class),
            always(NONE, OutsideSuspectsFound.class, LookedOutside.class),
            always(NONE, ChangesUndone.class, IncidentRetested.class, IncidentClosed.class, IncidentWithdrawn.class));

    public static HoldEffect of(Event event) {
        return event instanceof IncidentEvent ? CASES.apply(event) : NONE;
    }

    private static ItemRefs revisionsOf(SourceTombstoned event) {
        return new ItemRefs(
                List.of(),
                event.revisions().stream()
                        .map(number -> new Revision(event.source(), number))
                        .toList());
    }
}
