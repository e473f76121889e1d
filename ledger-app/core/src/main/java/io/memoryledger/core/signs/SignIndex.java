package io.memoryledger.core.signs;

import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Hasher;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The signs of any number of incidents. Finding those that a content shows costs what the content is long. */
public final class SignIndex {
    private final NearCopyIndex wordings;
    private final MarkerIndex markers;
    private final Map<String, List<Sign>> addresses = new HashMap<>();
    private boolean empty = true;

    public SignIndex(Hasher hasher, Collection<HeldSigns> incidents, Predicate<Sign> wanted) {
        wordings = new NearCopyIndex(hasher.seedOfWords());
        Map<Sign, String> allMarkers = new LinkedHashMap<>();
        for (HeldSigns held : incidents) {
            Map<LooseWords, List<Sign>> byWording = new LinkedHashMap<>();
            for (Sign sign : held.all().stream().filter(wanted).toList()) {
                empty = false;
                Optional.ofNullable(held.markers.get(sign)).ifPresent(marker -> allMarkers.put(sign, marker));
                Optional.ofNullable(held.wordings.get(sign)).ifPresent(words -> put(byWording, words, sign));
            }
            byWording.forEach(wordings::add);
            held.addresses.forEach((sign, address) -> {
                if (wanted.test(sign)) {
                    put(addresses, address, sign);
                }
            });
        }
        markers = new MarkerIndex(allMarkers);
    }

    public boolean isEmpty() {
        return empty;
    }

    /** Markers and addresses count in tags, fields and claims too. */
    public Set<Sign> shownBy(ScannedContent content) {
        Set<Sign> shown = new HashSet<>(addressesIn(content));
        wordings.find(content.text(), shown::add);
        if (!markers.isEmpty()) {
            content.allTexts().forEach(text -> markers.find(text, shown::add));
        }
        return shown;
    }

    /** The addresses that the system of record vouches for in a source's fields. */
    public List<Sign> vouchedBy(Content content) {
        return content instanceof Content.OfSource source
                ? addressesIn(new ScannedContent(new Content.OfSource("", source.fields())))
                : List.of();
    }

    private List<Sign> addressesIn(ScannedContent content) {
        return addresses.isEmpty()
                ? List.of()
                : content.addresses().stream()
                        .flatMap(address -> addresses.getOrDefault(address, List.of()).stream())
                        .toList();
    }

    private static <K> void put(Map<K, List<Sign>> signs, K key, Sign sign) {
        signs.computeIfAbsent(key, first -> new ArrayList<>(1)).add(sign);
    }
}
