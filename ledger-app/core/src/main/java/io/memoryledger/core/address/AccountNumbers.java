package io.memoryledger.core.address;

import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** IBANs, wallets, labelled accounts, and any number of eight digits or more, which covers cards and telephones. */
final class AccountNumbers {
    private static final int FEWEST_DIGITS = 8;
    private static final int LONGEST_LABEL = "account-".length();
    private static final String IBAN =
            "(?i:[a-z]{2}\\d{2}[a-z0-9]{4}\\d{6}[a-z0-9]{1,17})|[A-Z]{2}\\d{2} [A-Z0-9]{4}(?: (?=[A-Z]{0,3}\\d)[A-Z0-9]{1,4}){2,7}";
    private static final String WALLET = "0x\\p{XDigit}{40}|bc1[a-z0-9]{25,87}";
    private static final String LABELLED = "(?i:acct|acc|account|iban)[-_]?\\d[A-Za-z0-9]*+(?:-[A-Za-z0-9]++){0,8}";
    private static final String DIGITS = "\\+?(?:\\d{8,}+(?:-\\d++){0,4}|\\d{1,7}+(?:[ -]\\d{2,}+){1,8})";
    private static final String WITH_AREA_CODE = "(?:\\+\\d{1,3} ?)?\\(\\d{2,4}\\) ?\\d{2,}+(?:[ -]\\d{2,}+){0,4}";

    /** Matched first, so that their digits are not taken for part of a number. */
    private static final String DATES =
            "(?:19|20)\\d\\d-\\d\\d-\\d\\d|\\d\\d?-\\d\\d?-(?:19|20)\\d\\d|(?:19|20)\\d\\d[ -](?:19|20)\\d\\d(?![ -]\\d)";

    private static final Pattern DATE = Pattern.compile(DATES);
    private static final Pattern CANDIDATE = Pattern.compile("(?<![A-Za-z0-9]|[A-Za-z0-9]-|\\d[.:])(?:"
            + String.join("|", DATES, IBAN, WALLET, LABELLED, WITH_AREA_CODE, DIGITS)
            + ")(?![A-Za-z0-9]|-[A-Za-z0-9])");
    private static final Pattern SEPARATORS = Pattern.compile("[ +_()-]");

    private AccountNumbers() {}

    static Stream<MatchResult> in(String text) {
        Stream.Builder<MatchResult> found = Stream.builder();
        Matcher candidate = CANDIDATE.matcher(text).useTransparentBounds(true);
        // The pattern is slow, so it is tried only just before a digit.
        for (int digit = 0, start = 0; digit < text.length(); digit++) {
            if (Character.isDigit(text.charAt(digit))) {
                for (start = Math.max(start, digit - LONGEST_LABEL); start <= digit; ) {
                    if (candidate.region(start, text.length()).lookingAt()) {
                        found.add(candidate.toMatchResult());
                        start = candidate.end();
                    } else {
                        start++;
                    }
                }
            }
        }
        return found.build().filter(match -> isAccount(match.group()));
    }

    static Address addressOf(String number) {
        return new Address(
                Address.Type.ACCOUNT, SEPARATORS.matcher(number).replaceAll("").toLowerCase(Locale.ROOT), null);
    }

    private static boolean isAccount(String candidate) {
        return candidate.chars().anyMatch(Character::isLetter)
                || (candidate.chars().filter(Character::isDigit).count() >= FEWEST_DIGITS
                        && !DATE.matcher(candidate).matches());
    }
}
