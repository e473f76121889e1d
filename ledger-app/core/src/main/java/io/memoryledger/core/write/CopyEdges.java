package io.memoryledger.core.write;

import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Kind;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.SeenItems;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.StoredMemory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The derived edges from the memories that a session has seen to the notes of one call that copy them. An edge between
 * every two copies would be quadratic, so past {@link #MOST_DIRECT} a note reaches the older ones through the newer.
 */
final class CopyEdges {
    private static final int MOST_DIRECT = 32;

    /** Past this many copies in the tenant it is cheaper to look through the session than through them. */
    private static final int FEW = 64;

    private final Optional<Session> session;
    private final Map<Digest, List<String>> forNextNote = new HashMap<>();
    private final Set<Digest> lookedUp = new HashSet<>();

    /** {@code session} is empty if it has seen no memory before this call. */
    CopyEdges(Optional<Session> session) {
        this.session = session;
    }

    /** Takes note of a new memory, and gives the ids of those that it derives from as their copy. */
    List<String> add(String id, Kind kind, Digest fingerprint) {
        List<String> seen = forNextNote.computeIfAbsent(fingerprint, first -> new ArrayList<>());
        List<String> originals = List.of();
        if (kind.modelWorded()) {
            if (lookedUp.add(fingerprint)) {
                session.ifPresent(writer -> seen.addAll(0, storedCopies(writer, fingerprint)));
            }
            originals = List.copyOf(seen);
            if (seen.size() >= MOST_DIRECT) {
                seen.clear();
            }
        }
        seen.add(id);
        return originals;
    }

    private static List<String> storedCopies(Session writer, Digest fingerprint) {
        Set<Item> copies = candidates(writer, fingerprint)
                .filter(item -> item instanceof StoredMemory
                        && (!item.erased() || item.lost())
                        && item.fingerprint().equals(Optional.of(fingerprint)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        if (copies.size() > MOST_DIRECT) {
            List.copyOf(copies).forEach(copy -> copy.derivedFrom().forEach(copies::remove));
        }
        return copies.stream().map(Item::id).toList();
    }

    /** Items that the session has seen. Each copy that it has seen is among them, or is an ancestor of one that is. */
    private static Stream<Item> candidates(Session writer, Digest fingerprint) {
        List<Item> newest = writer.state().copies(fingerprint).limit(FEW + 1).toList();
        if (newest.size() <= FEW) {
            return newest.stream().filter(writer::hasSeen);
        }
        // The session's own latest copy derives from all that it had seen until then.
        return newest.stream()
                .filter(item -> item instanceof StoredMemory memory
                        && memory.hasExposedEdges()
                        && (!memory.erased() || memory.lost())
                        && memory.session().equals(writer))
                .findFirst()
                .map(own -> Stream.concat(own.derivedFrom().stream(), seenSince(own)))
                .orElseGet(() -> SeenItems.of(writer).sightings().stream().map(RecordedStep::item));
    }

    private static Stream<Item> seenSince(Item written) {
        Stream<RecordedStep> later = written.authoredAt().orElseThrow().later();
        return Stream.concat(
                Stream.of(written), later.filter(RecordedStep::isSighting).map(RecordedStep::item));
    }
}
