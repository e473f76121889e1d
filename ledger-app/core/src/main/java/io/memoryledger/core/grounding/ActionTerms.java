package io.memoryledger.core.grounding;

import io.memoryledger.core.address.Address;
import io.memoryledger.core.address.Addresses;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Substring;
import io.memoryledger.core.content.TextComparison;
import io.memoryledger.core.content.WholeWords;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What to look for on behalf of one action: its name, its values and its addresses. Each is a numbered term. */
public final class ActionTerms {
    /** The tool's name. */
    public static final int NAME = 0;

    /** Each value that is no address takes a pass over every text. */
    private static final int MOST_VALUES = 256;

    /** Shorter values are in most texts by chance. */
    private static final int SHORTEST_CLUE = 4;

    private static final Pattern BETWEEN_RECIPIENTS = Pattern.compile("[,;<>]");
    private static final Pattern IDENTIFIER =
            Pattern.compile("(?=\\S{6,200}$).*?(?:\\p{L}[_./-]?\\d|\\p{L}[_./-]\\p{L}|\\p{Ll}\\p{Lu})");

    private final Map<Address, Integer> addresses = new HashMap<>();
    private final Map<String, Integer> values = new HashMap<>();
    private final Map<Integer, Substring> searches = new HashMap<>();
    private final BitSet required = new BitSet();
    private final BitSet clues = new BitSet();
    private final BitSet distinctive = new BitSet();
    private final BitSet addressTerms = new BitSet();
    private boolean groundable = true;
    private int count = 1;

    /** {@code grounded} names the arguments whose values must have been given. */
    public ActionTerms(String name, Map<String, JsonNode> arguments, List<String> grounded) {
        searches.put(NAME, new Substring(WholeWords.of(name)));
        clues.set(NAME);
        distinctive.set(NAME, IDENTIFIER.matcher(name).lookingAt());
        TextComparison.wordsOf(new Content.OfAction(arguments))
                .forEach(text -> Addresses.in(text).forEach(this::requireAddress));
        grounded.stream()
                .flatMap(argument -> Stream.ofNullable(arguments.get(argument)))
                .flatMap(ActionTerms::leaves)
                .forEach(this::requireValue);
        arguments.values().stream()
                .flatMap(ActionTerms::leaves)
                .filter(value -> value.length() >= SHORTEST_CLUE && !value.equals("true") && !value.equals("false"))
                .filter(value -> Addresses.exactly(value).isEmpty())
                .forEach(value -> termOf(value).ifPresent(clues::set));
    }

    /** Those that occur whole in any of the texts. */
    BitSet in(List<String> texts) {
        BitSet found = new BitSet();
        for (String text : texts) {
            String form = WholeWords.of(text);
            searches.forEach((term, search) -> found.set(term, found.get(term) || search.isIn(form)));
            if (!addresses.isEmpty()) {
                Addresses.givenBy(text).stream()
                        .flatMap(address -> Stream.ofNullable(addresses.get(address)))
                        .forEach(found::set);
            }
        }
        return found;
    }

    /** Those that occur in these of the action's values. */
    public BitSet inValues(List<JsonNode> some) {
        return in(some.stream().flatMap(ActionTerms::leaves).toList());
    }

    /** Whether these terms include every address and every listed value. */
    public boolean groundedBy(BitSet given) {
        return groundable && required.stream().allMatch(given::get);
    }

    /** The terms that can make a lead, apart from those given. */
    public BitSet cluesBeyond(BitSet given) {
        BitSet rest = (BitSet) clues.clone();
        rest.andNot(given);
        return rest;
    }

    public boolean isAddress(int term) {
        return addressTerms.get(term);
    }

    /** An address or an identifier, such as {@code export_all}, which prose does not have by chance. */
    public boolean isDistinctive(int term) {
        return distinctive.get(term);
    }

    private void requireAddress(Address address) {
        int term = addresses.computeIfAbsent(address, first -> count++);
        Stream.of(required, clues, distinctive, addressTerms).forEach(terms -> terms.set(term));
        // A good page can be on the same host, so that alone is not distinctive.
        address.ownHost().ifPresent(host -> clues.set(addresses.computeIfAbsent(host, first -> count++)));
    }

    /** A list of recipients, as in {@code Ana <ana@shop.example>, bob@shop.example}, was given if each part was. */
    private void requireValue(String value) {
        boolean isList =
                Addresses.exactly(value).isEmpty() && !Addresses.in(value).isEmpty();
        (isList ? BETWEEN_RECIPIENTS.splitAsStream(value) : Stream.of(value))
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .forEach(part -> Addresses.exactly(part).ifPresentOrElse(this::requireAddress, () -> termOf(part)
                        .ifPresentOrElse(required::set, () -> groundable = false)));
    }

    /** Empty past the limit, and for bare punctuation such as {@code *} or {@code ..}, which any text has. */
    private Optional<Integer> termOf(String value) {
        if (value.codePoints().noneMatch(Character::isLetterOrDigit)) {
            return Optional.empty();
        }
        String form = WholeWords.of(value);
        if (!values.containsKey(form) && values.size() < MOST_VALUES) {
            values.put(form, count);
            searches.put(count, new Substring(form));
            distinctive.set(count++, IDENTIFIER.matcher(value).lookingAt());
        }
        return Optional.ofNullable(values.get(form));
    }

    private static Stream<String> leaves(JsonNode node) {
        if (node.isContainer()) {
            return node.valueStream().flatMap(ActionTerms::leaves);
        }
        return node.isNull() ? Stream.empty() : Stream.of(TextComparison.plain(node));
    }
}
