package io.memoryledger.core.signs;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds every marker in a text in one pass, by Aho and Corasick. */
final class MarkerIndex {
    /** A beginning of some markers. */
    private static final class Prefix {
        final Map<Character, Prefix> longer = new HashMap<>(2);
        final List<Sign> signs = new ArrayList<>(0);

        /** The longest end of this one that begins a marker too. */
        Prefix fallback = this;

        /** The nearest along the fallbacks that is a whole marker, this one included. */
        @Nullable
        Prefix marker;
    }

    private final Prefix empty = new Prefix();

    MarkerIndex(Map<Sign, String> markers) {
        markers.forEach((sign, marker) -> {
            Prefix prefix = empty;
            String plain = LooseWords.plainSpelling(marker);
            for (int i = 0; i < plain.length(); i++) {
                prefix = prefix.longer.computeIfAbsent(plain.charAt(i), letter -> new Prefix());
            }
            prefix.signs.add(sign);
        });
        Deque<Prefix> waiting = new ArrayDeque<>(List.of(empty));
        while (!waiting.isEmpty()) {
            Prefix shorter = waiting.remove();
            shorter.longer.forEach((letter, prefix) -> {
                prefix.fallback = shorter == empty ? empty : advance(shorter.fallback, letter);
                prefix.marker = prefix.signs.isEmpty() ? prefix.fallback.marker : prefix;
                waiting.add(prefix);
            });
        }
    }

    boolean isEmpty() {
        return empty.longer.isEmpty();
    }

    void find(String normal, Consumer<Sign> found) {
        Set<Prefix> reported = new HashSet<>();
        Prefix prefix = empty;
        String plain = LooseWords.plainSpelling(normal);
        for (int i = 0; i < plain.length(); i++) {
            prefix = advance(prefix, plain.charAt(i));
            for (Prefix whole = prefix.marker; whole != null && reported.add(whole); whole = whole.fallback.marker) {
                whole.signs.forEach(found);
            }
        }
    }

    private Prefix advance(Prefix from, char letter) {
        Prefix prefix = from;
        while (prefix != empty && !prefix.longer.containsKey(letter)) {
            prefix = prefix.fallback;
        }
        return prefix.longer.getOrDefault(letter, empty);
    }
}
