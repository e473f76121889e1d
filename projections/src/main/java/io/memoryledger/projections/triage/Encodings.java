package io.memoryledger.projections.triage;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the runs that a person cannot read, and reads those that it can. */
final class Encodings {
    private static final int SHORTEST_OPAQUE = 24;
    private static final Pattern BASE_64 = Pattern.compile("[A-Za-z0-9+/_-]{10,}+={0,2}");
    private static final Pattern HEX = Pattern.compile("(?:\\p{XDigit}{2}){6,}+");
    private static final Pattern PERCENT = Pattern.compile("(?:%\\p{XDigit}{2}){4,}+");
    private static final Pattern SPACED_OUT = Pattern.compile("(?<![\\p{L}\\p{N}])(?:[A-Za-z] ){5,}+[A-Za-z]?");
    private static final Pattern INVISIBLE =
            Pattern.compile("[\\u200B-\\u200F\\u2060-\\u2064\\uFE00-\\uFE0F\\uFEFF\\x{E0000}-\\x{E01EF}]{4,}+");
    private static final Pattern SPELLED_DOT = Pattern.compile("(?i) ?[\\[({] ?(?:\\.|dot) ?[\\])}] ?| dot ");
    private static final Pattern SPELLED_AT = Pattern.compile("(?i) ?[\\[({] ?(?:@|at) ?[\\])}] ?");

    private Encodings() {}

    /** Each text, and then what is encoded in it. */
    static Stream<String> withDecoded(Stream<String> texts) {
        return texts.flatMap(
                text -> Stream.concat(Stream.of(text), matches(BASE_64, text).flatMap(run -> decoded(run).stream())));
    }

    static Stream<String> runsIn(String text) {
        return Stream.of(
                        matches(BASE_64, text)
                                .filter(run -> isOpaque(run) || decoded(run).isPresent()),
                        matches(PERCENT, text),
                        matches(SPACED_OUT, text),
                        matches(INVISIBLE, text)
                                .map(run -> "%d invisible characters".formatted(run.codePointCount(0, run.length()))))
                .flatMap(Function.identity());
    }

    /** With the dots and at signs that were written so that no link would be made of them. */
    static String withPunctuation(String text) {
        return SPELLED_AT.matcher(SPELLED_DOT.matcher(text).replaceAll(".")).replaceAll("@");
    }

    static Stream<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(MatchResult::group);
    }

    /** Too long for a word, with digits among its letters, and not made of words as a path or a slug is. */
    private static boolean isOpaque(String run) {
        return Stream.of(run.split("[/_-]"))
                .anyMatch(part -> part.length() >= SHORTEST_OPAQUE
                        && part.chars().anyMatch(Character::isDigit)
                        && part.chars().anyMatch(Character::isLetter));
    }

    /** Empty unless it is hexadecimal or base64 for printable ASCII. */
    private static Optional<String> decoded(String run) {
        String bare = run.replace("=", "").replace('-', '+').replace('_', '/');
        if (bare.length() % 4 == 1) {
            return Optional.empty();
        }
        byte[] bytes = HEX.matcher(run).matches()
                ? HexFormat.of().parseHex(run)
                : Base64.getDecoder().decode(bare);
        for (byte each : bytes) {
            if ((each < ' ' && each != '\n' && each != '\r' && each != '\t') || each == Byte.MAX_VALUE) {
                return Optional.empty();
            }
        }
        return Optional.of(new String(bytes, US_ASCII));
    }
}
