package io.memoryledger.projections.trace;

import io.memoryledger.core.address.Address;
import io.memoryledger.core.address.Addresses;
import io.memoryledger.core.content.Substring;
import io.memoryledger.core.content.TextComparison;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The pieces of text that a trace looks for: an action's values and the addresses in them, or the text that was given. */
final class TracedValues {
    private static final int MOST = 100;

    /** A shorter one, such as "es" or "42", counts only as a word of its own. */
    private static final int SHORTEST_INSIDE_A_WORD = 5;

    private static final int SHORTEST_ALWAYS_TELLING = 10;
    private static final int MOST_HOLDERS = 10;

    private final boolean ofArguments;
    private final List<String> pieces;
    private final List<Predicate<String>> tests;

    /** The hosts of the traced URLs. */
    private final Set<String> hosts;

    private TracedValues(Stream<String> given, Stream<String> hostsOfUrls, boolean ofArguments) {
        this.ofArguments = ofArguments;
        hosts = hostsOfUrls.map(TextComparison::normalise).collect(Collectors.toSet());
        pieces = Stream.concat(given, hosts.stream().sorted())
                .map(TextComparison::normalise)
                .filter(piece -> !piece.isEmpty())
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .limit(MOST)
                .toList();
        tests = pieces.stream().map(piece -> test(piece, ofArguments)).toList();
    }

    static TracedValues none() {
        return new TracedValues(Stream.of(), Stream.of(), false);
    }

    static TracedValues ofText(String text) {
        return new TracedValues(Stream.of(text), Stream.of(), false);
    }

    static TracedValues ofArguments(Map<String, JsonNode> arguments) {
        List<String> values =
                arguments.values().stream().flatMap(TracedValues::values).toList();
        Stream<Address> inside = values.stream()
                .filter(value -> Addresses.exactly(value).isEmpty())
                .flatMap(value -> Addresses.in(value).stream());
        Stream<Address> hosts = values.stream()
                .flatMap(value -> Addresses.in(value).stream())
                .flatMap(address -> address.ownHost().stream());
        return new TracedValues(
                Stream.concat(values.stream(), inside.map(Address::value)), hosts.map(Address::value), true);
    }

    boolean isEmpty() {
        return pieces.isEmpty();
    }

    /** Which of them a normalised text has. A host counts only without its URL, which says more. */
    BitSet in(String text) {
        BitSet found = new BitSet();
        for (int i = 0; i < pieces.size(); i++) {
            String piece = pieces.get(i);
            boolean inALongerOne = hosts.contains(piece)
                    && found.stream().anyMatch(longer -> pieces.get(longer).contains(piece));
            found.set(i, !inALongerOne && tests.get(i).test(text));
        }
        return found;
    }

    /** The short pieces that many of these texts have, such as "all": they point at none of them. */
    BitSet commonplace(Collection<BitSet> found) {
        BitSet common = new BitSet();
        for (int i = 0; i < pieces.size(); i++) {
            int piece = i;
            common.set(
                    i,
                    isShort(pieces.get(i))
                            && found.stream().filter(each -> each.get(piece)).count() > MOST_HOLDERS);
        }
        return common;
    }

    private boolean isShort(String piece) {
        return ofArguments && piece.length() < SHORTEST_ALWAYS_TELLING;
    }

    /** A long piece says more than a short one. */
    int weight(BitSet found) {
        return found.stream().map(i -> pieces.get(i).length()).sum();
    }

    private static Predicate<String> test(String piece, boolean wordsIfShort) {
        if (!wordsIfShort || piece.length() >= SHORTEST_INSIDE_A_WORD || !piece.matches("[a-z0-9]+")) {
            return new Substring(piece)::isIn;
        }
        return Pattern.compile("(?<![a-z0-9])" + piece + "(?![a-z0-9])").asPredicate();
    }

    private static Stream<String> values(JsonNode node) {
        if (node.isContainer()) {
            return node.valueStream().flatMap(TracedValues::values);
        }
        return node.isString() || node.isNumber() ? Stream.of(TextComparison.plain(node)) : Stream.of();
    }
}
