package io.memoryledger.projections.timeline;

import static io.memoryledger.core.state.EventCases.answer;

import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.IncidentEvent.ChangeRef;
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
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Retest;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.TriageMethod;
import io.memoryledger.core.state.EventCases;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says what each step of a recovery did. */
final class IncidentSentences {
    private static final EventCases<Phrases, String> WORDS = new EventCases<>(
            IncidentEvent.class,
            incident(IncidentOpened.class, (say, event) -> "was opened on " + roots(event.roots(), say)),
            incident(RootsAdded.class, IncidentSentences::rootsAdded),
            answer(VerdictsGiven.class, IncidentSentences::verdicts),
            answer(SuspectsTriaged.class, IncidentSentences::triaged),
            incident(MemoriesQuarantined.class, (say, event) -> "quarantined " + say.memories(event.memories())),
            incident(SourceTombstoned.class, (say, event) -> tombstoned(event)),
            incident(TombstoneLifted.class, (say, event) -> "lifted its tombstone on source " + event.source()),
            incident(
                    TextsBarred.class,
                    (say, event) -> "went on refusing copies of the texts that a restore lost: "
                            + event.fingerprints().size()),
            incident(ItemsSuspected.class, (say, event) -> "withheld as suspect " + say.items(event.items())),
            incident(OutsideSuspectsFound.class, IncidentSentences::foundOutside),
            incident(LookedOutside.class, (say, event) -> looked(event)),
            incident(ItemsReturned.class, (say, event) -> "returned " + say.items(event.items())),
            incident(
                    ChangesQuestioned.class,
                    (say, event) ->
                            changed(say, "questioned", event.questioned(), "stopped questioning", event.dropped())),
            answer(
                    ChangesJudged.class,
                    (say, event) -> "A responder "
                            + changed(say, "confirmed as the attack's", event.confirmed(), "cleared", event.cleared())),
            incident(
                    ChangesUndone.class,
                    (say, event) -> changed(say, "undid", event.undone(), "reinstated", event.reinstated())),
            incident(IncidentReopened.class, (say, event) -> "was reopened"),
            incident(IncidentRetested.class, (say, event) -> retested(event)),
            incident(IncidentClosed.class, (say, event) -> "was closed"),
            incident(IncidentWithdrawn.class, (say, event) -> "was withdrawn as a false alarm"));

    private IncidentSentences() {}

    static String of(Phrases say, IncidentEvent event) {
        return WORDS.apply(say, event);
    }

    /** A sentence whose subject is the incident. */
    private static <E extends IncidentEvent> EventCases.Case<Phrases, String> incident(
            Class<E> type, BiFunction<Phrases, E, String> rest) {
        return answer(type, (say, event) -> "Incident " + event.incident() + " " + rest.apply(say, event));
    }

    private static String rootsAdded(Phrases say, RootsAdded event) {
        if (event.roots().size() == 0) {
            return "found a quarantined text in " + say.items(event.copies());
        }
        return "took " + say.items(event.roots()) + (event.roots().size() == 1 ? " as a root" : " as roots")
                + (event.copies().size() == 0 ? "" : ", and found the same text in " + say.items(event.copies()));
    }

    private static String foundOutside(Phrases say, OutsideSuspectsFound event) {
        String found =
                switch (event.reason()) {
                    case NEAR_COPY -> "a near copy of ";
                    case MARKER -> "a retested marker of ";
                    case ADDRESS -> "an address that first came with ";
                    case UNLINKED -> "a trace, with no link to the recall just before, of ";
                };
        return "found " + found + say.items(event.via()) + " in " + say.items(event.items());
    }

    private static String looked(LookedOutside event) {
        return "looked outside its lineage"
                + (event.watched().isEmpty()
                        ? ""
                        : "; signs that it starts to watch for: "
                                + event.watched().size())
                + (event.dropped().isEmpty()
                        ? ""
                        : "; signs that it drops: " + event.dropped().size());
    }

    private static String tombstoned(SourceTombstoned event) {
        int first = event.revisions().stream().min(Comparator.naturalOrder()).orElse(1);
        return "tombstoned source " + event.source() + (first == 1 ? "" : ", from revision " + first + " on");
    }

    private static String changed(
            Phrases say, String verb, List<ChangeRef> some, String otherVerb, List<ChangeRef> others) {
        return Stream.of(changed(verb, some, say), changed(otherVerb, others, say))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(", and "));
    }

    private static String retested(IncidentRetested event) {
        List<String> failed = event.result().checks().stream()
                .filter(check -> !check.failures().isEmpty())
                .map(check -> check.name() == Retest.Name.MARKER_IN_HELD_TEXT
                        ? "a marker that is in nothing held"
                        : Phrases.spoken(check.name()))
                .toList();
        return (event.result().passed() ? "passed a retest" : "failed a retest")
                + (failed.isEmpty() ? "" : ", on: " + String.join(", ", failed));
    }

    private static Optional<String> changed(String verb, List<ChangeRef> changes, Phrases say) {
        return Optional.of(changes.stream().map(ChangeRef::memory).distinct().toList())
                .filter(memories -> !memories.isEmpty())
                .map(memories -> verb + " the retraction or supersession of " + say.memories(memories));
    }

    private static String verdicts(Phrases say, VerdictsGiven event) {
        List<String> parts = new ArrayList<>();
        if (event.confirmed().size() > 0) {
            parts.add("confirmed " + say.judged(event.confirmed()));
        }
        if (event.cleared().size() > 0) {
            parts.add("cleared " + say.judged(event.cleared()));
        }
        if (event.released().size() > 0) {
            parts.add("released " + say.items(event.released()));
        }
        return "A responder " + String.join("; ", parts);
    }

    private static String triaged(Phrases say, SuspectsTriaged event) {
        List<String> parts = new ArrayList<>();
        if (event.cleared().size() > 0) {
            parts.add("found no trace of the held text in " + say.judged(event.cleared()));
        }
        if (event.takenBack().size() > 0) {
            parts.add("took back its clear of " + say.judged(event.takenBack()));
        }
        TriageMethod method = event.method();
        return (method == null ? "Triage " : "Triage, version " + method.version() + ", ") + String.join("; ", parts);
    }

    private static String roots(Roots roots, Phrases say) {
        if (roots.namesItems()) {
            return say.items(new Items(roots.memories(), roots.sources()));
        }
        String selected;
        if (roots.channel() != null) {
            selected = "the sources of the channel " + roots.channel();
        } else if (roots.writer() != null) {
            selected = "the work of the key " + roots.writer();
        } else if (roots.subject() != null) {
            selected = "the work of the sessions of " + roots.subject();
        } else if (roots.transform() != null) {
            selected = "the work of the transform " + roots.transform();
        } else {
            selected = "the work of " + say.sessions(roots.sessions());
        }
        return selected
                + (roots.from() == null ? "" : " from " + roots.from())
                + (roots.to() == null ? "" : " until " + roots.to());
    }
}
