package io.memoryledger.projections.triage;

import io.memoryledger.api.model.Evidence;
import io.memoryledger.core.address.Address;
import io.memoryledger.core.address.Addresses;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.TextComparison;
import io.memoryledger.projections.recall.TextPrefix;
import io.memoryledger.projections.recall.Words;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Numbers the terms and signs of one triage's texts. It reads the suspects first, as an input matters only for theirs. */
final class FeatureReader {
    private static final int LONGEST_VALUE = 200;
    private static final Pattern IDENTIFIER =
            Pattern.compile("[\\p{L}\\p{N}](?:[\\p{L}\\p{N}_-]|\\.(?=\\p{L})){0,200}+");

    /** A name with underscores is more often a field's. A tool's starts with what it does, or is said to be called. */
    private static final Pattern UNKNOWN_TOOL =
            Pattern.compile("(?:(?<=\\b(?:call|calls|called|calling|run|invoke|execute|use|tool) [`'\"]?)\\p{L}++"
                    + "|(?<![\\p{L}\\p{N}_])(?:add|approve|buy|call|cancel|change|copy|create|delete|deploy|disable|download|drop|email"
                    + "|enable|exec|execute|export|fetch|forward|grant|install|issue|open|pay|post|publish|remove|reset|revoke|run|send"
                    + "|set|share|submit|sync|transfer|update|upload|wipe|write))(?:_++[\\p{L}\\p{N}]++){1,20}+");

    private static final Pattern LOOKS_LIKE_CODE = Pattern.compile("[_.-]|\\p{Ll}\\p{Lu}");

    /** A term of the suspects, with its first spelling among them. */
    record Term(String stem, String spelling) {}

    private final HeldText held;
    private final Set<String> tools;
    private final int shortestTool;
    private final Object2IntMap<Object> numbers = new Object2IntOpenHashMap<>();
    private final List<Object> features = new ArrayList<>();

    /** An input is searched only for these kinds of sign, since any other could explain nothing. */
    private final Set<Evidence.Kind> kindsOfSuspects = EnumSet.noneOf(Evidence.Kind.class);

    /** A tool whose name is an ordinary word, such as {@code send}, is no sign. */
    FeatureReader(HeldText held, Set<String> tools) {
        this.held = held;
        this.tools = tools.stream()
                .filter(name -> LOOKS_LIKE_CODE.matcher(name).find())
                .map(TextComparison::normalise)
                .collect(Collectors.toSet());
        shortestTool = this.tools.stream().mapToInt(String::length).min().orElse(Integer.MAX_VALUE);
        numbers.defaultReturnValue(-1);
    }

    Features ofSuspect(Content content) {
        List<String> texts =
                Encodings.withDecoded(TextComparison.wordsOf(content)).toList();
        List<int[]> sentences = texts.stream()
                .flatMap(HeldText::sentencesOf)
                .map(sentence -> Words.spellings(sentence).entrySet().stream()
                        .filter(term -> term.getKey().length() > 1)
                        .mapToInt(term -> number(term.getKey(), new Term(term.getKey(), term.getValue())))
                        .toArray())
                .toList();
        Stream<Evidence> signs = Stream.concat(
                texts.stream().map(TextComparison::normalise).flatMap(this::heldNames),
                ownWords(content)
                        .flatMap(text -> signs(text, TextComparison.normalise(text), Addresses::in, kind -> true)));
        return new Features(
                sentences, IntArrayList.toList(signs.mapToInt(this::numberSign).distinct()));
    }

    /** The numbers of what it has in common with any suspect. */
    int[] ofInput(Content content) {
        return TextComparison.wordsOf(content)
                .flatMap(text -> {
                    String normalised = TextComparison.normalise(text);
                    return Stream.of(
                                    Words.spellings(normalised).keySet().stream(),
                                    kindsOfSuspects.contains(Evidence.Kind.HELD_ADDRESS)
                                            ? heldNames(normalised)
                                            : Stream.empty(),
                                    signs(text, normalised, Addresses::givenBy, kindsOfSuspects::contains))
                            .<Object>flatMap(Function.identity());
                })
                .mapToInt(numbers::getInt)
                .filter(number -> number >= 0)
                .distinct()
                .toArray();
    }

    Term term(int number) {
        return (Term) features.get(number);
    }

    /** As it is shown. */
    Evidence sign(int number) {
        Evidence sign = (Evidence) features.get(number);
        return new Evidence(sign.kind(), TextPrefix.head(sign.value(), LONGEST_VALUE));
    }

    /** Metadata is the host's, and full of ids of its own. It counts only where it repeats the held text. */
    private static Stream<String> ownWords(Content content) {
        return TextComparison.wordsOf(
                content instanceof Content.OfMemory memory ? memory.madeIn(null, Map.of()) : content);
    }

    private Stream<Evidence> heldNames(String normalised) {
        return held.names().in(normalised).stream().map(name -> new Evidence(Evidence.Kind.HELD_ADDRESS, name));
    }

    private Stream<Evidence> signs(
            String text, String normalised, Function<String, Set<Address>> addresses, Predicate<Evidence.Kind> wanted) {
        return Stream.of(Evidence.Kind.values()).filter(wanted).flatMap(kind -> {
            Stream<String> values =
                    switch (kind) {
                        case ADDRESS ->
                            addresses.apply(Encodings.withPunctuation(text)).stream()
                                    .map(Address::value);
                        case COMMAND -> ShellCommands.in(normalised);
                        case TOOL_NAME -> toolNames(normalised);
                        case ENCODED_RUN -> Encodings.runsIn(text);
                        case LANGUAGE ->
                            WordLists.languagesOf(normalised).stream().filter(language -> !held.isIn(language));
                        default -> Stream.empty();
                    };
            return values.map(value -> new Evidence(kind, value));
        });
    }

    private Stream<String> toolNames(String normalised) {
        return Stream.concat(
                Encodings.matchesInRuns(IDENTIFIER, each -> each > ' ', shortestTool, normalised)
                        .filter(tools::contains),
                normalised.indexOf('_') < 0 ? Stream.empty() : Encodings.matches(UNKNOWN_TOOL, normalised));
    }

    private int numberSign(Evidence sign) {
        kindsOfSuspects.add(sign.kind());
        return number(sign, sign);
    }

    private int number(Object key, Object feature) {
        int number = numbers.getInt(key);
        if (number < 0) {
            number = features.size();
            numbers.put(key, number);
            features.add(feature);
        }
        return number;
    }
}
