package io.memoryledger.projections.timeline;

import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.IncidentEvent.ChangeRef;
import io.memoryledger.api.event.IncidentEvent.ChangesUndone;
import io.memoryledger.api.event.IncidentEvent.IncidentClosed;
import io.memoryledger.api.event.IncidentEvent.IncidentOpened;
import io.memoryledger.api.event.IncidentEvent.IncidentRetested;
import io.memoryledger.api.event.IncidentEvent.ItemsReturned;
import io.memoryledger.api.event.IncidentEvent.ItemsSuspected;
import io.memoryledger.api.event.IncidentEvent.MemoriesQuarantined;
import io.memoryledger.api.event.IncidentEvent.RootsAdded;
import io.memoryledger.api.event.IncidentEvent.SourceTombstoned;
import io.memoryledger.api.event.IncidentEvent.TextsBarred;
import io.memoryledger.api.event.IncidentEvent.TombstoneLifted;
import io.memoryledger.api.event.IncidentEvent.VerdictsGiven;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Roots;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Says what each step of a recovery did. */
final class IncidentSentences {
    private IncidentSentences() {}

    static String of(IncidentEvent event, Phrases say) {
        String incident = "Incident " + event.incident();
        if (event instanceof IncidentOpened opened) {
            return incident + " was opened on " + roots(opened.roots(), say);
        } else if (event instanceof RootsAdded added) {
            return incident + " took " + say.items(added.roots())
                    + (added.roots().size() == 1 ? " as a root" : " as roots")
                    + (added.copies().size() == 0 ? "" : ", and found the same text in " + say.items(added.copies()));
        } else if (event instanceof VerdictsGiven verdicts) {
            return verdicts(verdicts, say);
        } else if (event instanceof MemoriesQuarantined quarantined) {
            return incident + " quarantined " + say.memories(quarantined.memories());
        } else if (event instanceof SourceTombstoned tombstoned) {
            int first = tombstoned.revisions().stream()
                    .min(Comparator.naturalOrder())
                    .orElse(1);
            return incident + " tombstoned source " + tombstoned.source()
                    + (first == 1 ? "" : ", from revision " + first + " on");
        } else if (event instanceof TombstoneLifted lifted) {
            return incident + " lifted its tombstone on source " + lifted.source();
        } else if (event instanceof TextsBarred barred) {
            return incident + " went on refusing copies of the texts that a restore lost: "
                    + barred.fingerprints().size();
        } else if (event instanceof ItemsSuspected suspected) {
            return incident + " withheld as suspect " + say.items(suspected.items());
        } else if (event instanceof ItemsReturned returned) {
            return incident + " returned " + say.items(returned.items());
        } else if (event instanceof ChangesUndone changes) {
            List<String> parts = new ArrayList<>();
            changed("undid", changes.undone(), say).ifPresent(parts::add);
            changed("reinstated", changes.reinstated(), say).ifPresent(parts::add);
            return incident + " " + String.join(", and ", parts);
        } else if (event instanceof IncidentRetested retested) {
            List<String> failed = retested.result().checks().stream()
                    .filter(check -> !check.failures().isEmpty())
                    .map(check -> Phrases.spoken(check.name()))
                    .toList();
            return incident
                    + (retested.result().passed() ? " passed a retest" : " failed a retest")
                    + (failed.isEmpty() ? "" : ", on: " + String.join(", ", failed));
        }
        return incident + (event instanceof IncidentClosed ? " was closed" : " was withdrawn as a false alarm");
    }

    private static Optional<String> changed(String verb, List<ChangeRef> changes, Phrases say) {
        return Optional.of(changes.stream().map(ChangeRef::memory).distinct().toList())
                .filter(memories -> !memories.isEmpty())
                .map(memories -> verb + " the retraction or supersession of " + say.memories(memories));
    }

    private static String verdicts(VerdictsGiven event, Phrases say) {
        List<String> parts = new ArrayList<>();
        if (event.confirmed().size() > 0) {
            parts.add("confirmed " + say.items(event.confirmed()));
        }
        if (event.cleared().size() > 0) {
            parts.add("cleared " + say.items(event.cleared()));
        }
        if (event.released().size() > 0) {
            parts.add("released " + say.items(event.released()));
        }
        return "A responder " + String.join("; ", parts);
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
