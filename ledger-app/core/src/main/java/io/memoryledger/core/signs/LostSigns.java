package io.memoryledger.core.signs;

import io.memoryledger.api.event.WatchedSign;
import io.memoryledger.api.model.Outside;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.TenantState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The watched signs whose text a restore has lost. Their sketches stand in for it, and err towards a match. */
public final class LostSigns {
    private final Sketcher sketcher;
    private final Map<Key, List<Lost>> byHash = new HashMap<>();
    private final Set<Integer> markerLengths = new HashSet<>();

    private record Key(Outside reason, int hash) {}

    private record Lost(Sign sign, WatchedSign stored) {}

    public LostSigns(TenantState state, Hasher hasher) {
        sketcher = new Sketcher(hasher);
        if (!state.lostText().isEmpty()) {
            state.incidents().forEach(incident -> incident.watched()
                    .filter(stored -> includes(state, incident, stored))
                    .forEach(stored -> add(incident, stored)));
        }
    }

    /** An erasure ends the watch for a text, and a loss does not. */
    public static boolean includes(TenantState state, IncidentState incident, WatchedSign stored) {
        Item via = state.item(stored.item());
        return incident.quarantined().contains(via.ordinal())
                && !via.destroyed()
                && (via.lost()
                        || (Sign.Type.valueOf(stored.type()).reason == Outside.MARKER
                                && incident.retests().stream().anyMatch(state::hasLostTextOf)));
    }

    public boolean isEmpty() {
        return byHash.isEmpty();
    }

    public List<Sign> shownBy(ScannedContent content) {
        if (isEmpty()) {
            return List.of();
        }
        LooseWords words = sketcher.wordsOf(content.text());
        Set<Key> found = new HashSet<>();
        words.wordsAndPairs().forEach((long each) -> note(found, Outside.NEAR_COPY, Sketcher.shortened(each)));
        content.addresses().forEach(address -> note(found, Outside.ADDRESS, sketcher.hashOfAddress(address)));
        content.allTexts().forEach(text -> {
            String plain = LooseWords.plainSpelling(text);
            markerLengths.forEach(
                    length -> sketcher.forEachPart(plain, length, hash -> note(found, Outside.MARKER, hash)));
        });
        return found.stream()
                .flatMap(key -> byHash.getOrDefault(key, List.of()).stream())
                .distinct()
                .filter(lost -> isShown(lost, found, words.size()))
                .map(Lost::sign)
                .toList();
    }

    private static boolean isShown(Lost lost, Set<Key> found, int length) {
        Sign.Type type = lost.sign().type();
        long missing = keysOf(lost).filter(key -> !found.contains(key)).count();
        int words = lost.stored().length();
        return type.reason != Outside.NEAR_COPY
                || (2 * missing <= lost.stored().sketch().size()
                        && missing <= NearCopyIndex.mostBrokenPairs(type, words)
                        && NearCopyIndex.fits(type, words, length));
    }

    private void add(IncidentState incident, WatchedSign stored) {
        Lost lost = new Lost(
                new Sign(incident.id(), Sign.Type.valueOf(stored.type()), stored.item(), stored.digest()), stored);
        keysOf(lost).forEach(key -> byHash.computeIfAbsent(key, first -> new ArrayList<>(1))
                .add(lost));
        if (lost.sign().type().reason == Outside.MARKER) {
            markerLengths.add(stored.length());
        }
    }

    private void note(Set<Key> found, Outside reason, int hash) {
        Key key = new Key(reason, hash);
        if (byHash.containsKey(key)) {
            found.add(key);
        }
    }

    private static Stream<Key> keysOf(Lost lost) {
        return lost.stored().sketch().stream().map(hash -> new Key(lost.sign().type().reason, hash));
    }
}
