package io.memoryledger.projections.triage;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the runs that a person cannot read, and reads those that it can. */
final class Encodings {
    private static final int SHORTEST_OPAQUE = 24;
    private static final int SHORTEST_BASE_64 = 10;
    private static final Pattern BASE_64 = Pattern.compile("[A-Za-z0-9+/_-]{" + SHORTEST_BASE_64 + ",}+={0,2}");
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
                text -> Stream.concat(Stream.of(text), base64In(text).flatMap(run -> decoded(run).stream())));
    }

    static Stream<String> runsIn(String text) {
        return Stream.of(
                        base64In(text)
                                .filter(run -> isOpaque(run) || decoded(run).isPresent()),
                        text.indexOf('%') < 0 ? Stream.<String>empty() : matches(PERCENT, text),
                        hasTwoLoneCharacters(text) ? matches(SPACED_OUT, text) : Stream.<String>empty(),
                        matchesInRuns(INVISIBLE, each -> each > Byte.MAX_VALUE, 4, text)
                                .map(run -> "%d invisible characters".formatted(run.codePointCount(0, run.length()))))
                .flatMap(Function.identity());
    }

    /** With the dots and at signs that were written so that no link would be made of them. */
    static String withPunctuation(String text) {
        if (text.chars().noneMatch(each -> each == '[' || each == '(' || each == '{')
                && !text.toLowerCase(Locale.ROOT).contains(" dot ")) {
            return text;
        }
        return SPELLED_AT.matcher(SPELLED_DOT.matcher(text).replaceAll(".")).replaceAll("@");
    }

    static Stream<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(MatchResult::group);
    }

    /** For a pattern that can match only within a run of these characters that is at least so long. */
    static Stream<String> matchesInRuns(Pattern pattern, IntPredicate member, int shortest, String text) {
        return Runs.of(member, shortest, text).stream().flatMap(run -> matches(pattern, run));
    }

    private static Stream<String> base64In(String text) {
        return matchesInRuns(BASE_64, each -> each > ' ', SHORTEST_BASE_64, text);
    }

    private static boolean hasTwoLoneCharacters(String text) {
        for (int space = text.indexOf(' '); space >= 0; space = text.indexOf(' ', space + 1)) {
            if (text.startsWith(" ", space + 2) && text.startsWith(" ", space + 4)) {
                return true;
            }
        }
        return false;
    }

    /** Too long for a word, with digits among its letters, and not made of words as a path or a slug is. */
    private static boolean isOpaque(String run) {
        return Runs.of(each -> "/_-".indexOf(each) < 0, SHORTEST_OPAQUE, run).stream()
                .anyMatch(part -> part.chars().anyMatch(Character::isDigit)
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
