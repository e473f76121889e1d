package io.memoryledger.core.address;

import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One reading of a text: URLs, then names with a dot, then accounts. Each step blanks out what it has found. */
final class AddressScanner {
    private static final Pattern SCHEME = Pattern.compile(
            "(?i)(?<![a-z0-9])(?:([a-z][a-z0-9+]{1,15})://|(https?|ftp|wss?):[/\\\\]{0,2})(?=[\\p{L}\\p{N}\\[/%])");
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}](?:[\\p{L}\\p{N}\\p{M}_%+'@-]++|\\.(?!\\.))*+");
    private static final Pattern IP_V6 =
            Pattern.compile("(?i)(?<![\\w:])[23f]\\p{XDigit}{3}(?::\\p{XDigit}{0,4}){2,7}(?![\\w:])");

    /** A port, a path or a query. A path after a colon is how scp and git write one. */
    private static final Pattern MORE_AFTER_HOST = Pattern.compile(":\\d|/|[?#]\\w|:[\\w~.-]*+/");

    private static final Pattern PORT = Pattern.compile(":\\d*$");
    private static final String ENDS_URL = "<>\"`\\|";
    private static final String PUNCTUATION = ".,;:!?)]}'*_-。、」』”’»";

    private final String text;
    private final StringBuilder unread;
    private final Set<Address> found = new LinkedHashSet<>();
    private boolean oneCoversAll;

    AddressScanner(String text) {
        this.text = text;
        this.unread = new StringBuilder(text);
        // Most prose has no address, and a look reads all of a tenant's, so each step first checks for what it needs.
        boolean colon = hasBefore(':', next -> !Character.isWhitespace(next) && next != '*');
        if (colon) {
            readUrls();
        }
        if (hasBefore('.', Character::isLetterOrDigit)) {
            readNames();
        }
        if (colon) {
            IP_V6.matcher(unread.toString())
                    .results()
                    .forEach(match -> add(Address.ofHost(lower(match.group())), match.start(), match.end()));
        }
        if (text.chars().anyMatch(Character::isDigit)) {
            AccountNumbers.in(unread.toString())
                    .forEach(match -> add(AccountNumbers.addressOf(match.group()), match.start(), match.end()));
        }
    }

    Set<Address> all() {
        return found;
    }

    Optional<Address> only() {
        return oneCoversAll ? found.stream().findFirst() : Optional.empty();
    }

    private boolean hasBefore(char mark, IntPredicate next) {
        for (int at = text.indexOf(mark); at >= 0 && at + 1 < text.length(); at = text.indexOf(mark, at + 1)) {
            if (next.test(text.codePointAt(at + 1))) {
                return true;
            }
        }
        return false;
    }

    private void readUrls() {
        Matcher scheme = SCHEME.matcher(text);
        for (int from = 0; scheme.find(from); ) {
            from = Math.max(scheme.end() + 1, endOfUrl(scheme.end()));
            String name = lower(scheme.group(scheme.group(1) == null ? 2 : 1));
            String shown = name.equals("http") || name.equals("https") ? "" : name + "://";
            add(url(shown, text.substring(scheme.end(), from)), scheme.start(), from);
        }
    }

    private void readNames() {
        String rest = unread.toString();
        HostNames hosts = new HostNames(rest);
        Matcher name = NAME.matcher(rest);
        for (int from = 0; name.find(from); ) {
            from = name.end();
            if (name.group().indexOf('.') > 0) {
                from = Math.max(from, readName(hosts, name.start(), name.end()));
            }
        }
    }

    /** Gives the end of the address, if there is one. */
    private int readName(HostNames hosts, int start, int limit) {
        int hostStart = start + text.substring(start, limit).lastIndexOf('@') + 1;
        int end = hostStart + HostNames.lengthOfName(text.substring(hostStart, limit));
        String host = lower(text.substring(hostStart, end));
        boolean more = MORE_AFTER_HOST.matcher(text).region(end, text.length()).lookingAt();
        if (hostStart > start ? !HostNames.isWellFormed(host) : !hosts.isHost(host, start, end)) {
            return limit;
        }
        // These are part of a mailbox's name, and a list's dash or Markdown's emphasis before a host.
        int first = start;
        while (hostStart > start && first > 0 && "_-+%".indexOf(unread.charAt(first - 1)) >= 0) {
            first--;
        }
        if (more) {
            end = endOfUrl(end);
        }
        String whole = text.substring(first, end);
        add(
                hostStart > start && !more ? new Address(Address.Type.EMAIL, lower(whole), host) : url("", whole),
                first,
                end);
        return end;
    }

    private int endOfUrl(int start) {
        int end = start;
        while (end < text.length()
                && !Character.isWhitespace(text.charAt(end))
                && ENDS_URL.indexOf(text.charAt(end)) < 0
                && !text.startsWith("](", end)) {
            end++;
        }
        String url = text.substring(start, end);
        int kept = start + (url.indexOf('(') < 0 ? 0 : url.indexOf(')') + 1);
        while (end > kept && PUNCTUATION.indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return end;
    }

    private static Address url(String scheme, String rest) {
        int end = 0;
        while (end < rest.length() && "/?#".indexOf(rest.charAt(end)) < 0) {
            end++;
        }
        String authority = lower(rest.substring(0, end));
        String host = PORT.matcher(authority.substring(authority.lastIndexOf('@') + 1))
                .replaceFirst("");
        String value =
                scheme + authority + rest.substring(end, Math.max(end, rest.length() - (rest.endsWith("/") ? 1 : 0)));
        return new Address(value.equals(host) ? Address.Type.HOST : Address.Type.URL, value, host);
    }

    private void add(Address address, int start, int end) {
        found.add(address);
        oneCoversAll |= start == 0 && end == text.length();
        for (int i = start; i < end; i++) {
            unread.setCharAt(i, ' ');
        }
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
