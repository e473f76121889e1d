package io.memoryledger.core.address;

import java.util.BitSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.validator.routines.DomainValidator;

/** Tells the hosts in one text from its other names with a dot, such as {@code main.py} and {@code os.path}. */
final class HostNames {
    private static final Set<String> UNLISTED_ENDINGS =
            Set.of("invalid", "example", "test", "localhost", "local", "internal", "onion", "lan", "corp");

    /** Top-level domains that far more often end the name of a file or a field. */
    private static final Set<String> FILE_ENDINGS = Set.of(
            "md",
            "py",
            "rs",
            "sh",
            "java",
            "properties",
            "cc",
            "so",
            "tf",
            "pl",
            "pm",
            "ml",
            "mk",
            "in",
            "am",
            "ac",
            "zip",
            "mov",
            "map",
            "pub",
            "name",
            "id",
            "email");

    private static final Pattern SURELY_A_HOST = Pattern.compile("^www\\.|\\.(?:co|com|net|org|gov|edu)\\.[a-z]{2}$");
    private static final Pattern IP_V4 = Pattern.compile("\\d{1,3}(?:\\.\\d{1,3}){3}");
    private static final Pattern ENDING = Pattern.compile("\\p{L}[\\p{L}\\p{M}]++|xn--[a-z0-9-]++");

    /** After the last dot: a possessive, or a sentence that goes on with no space. */
    private static final Pattern AFTER_ENDING = Pattern.compile("'|(?<=[A-Za-z])[" + Addresses.UNSPACED + "]");

    private static final Pattern NETWORK_COMMAND = Pattern.compile(
            "(?:(?<!\\w)(?:curl|wget|ssh|scp|sftp|rsync|nc|ncat|netcat|socat|telnet|ftp|ping|dig|nslookup) |/dev/(?:tcp|udp)/)"
                    + "[^\\n;|&]*+");

    /** What follows such an option is a file on this machine. */
    private static final Pattern FILE_OPTION = Pattern.compile("(?: -o| --output|[<>]) ?$");

    private static final int LONGEST_OPTION = 10;
    private static final int LONGEST_LABEL = 63;

    private final String text;
    private final BitSet inNetworkCommand = new BitSet();

    HostNames(String text) {
        this.text = text;
        NETWORK_COMMAND.matcher(text).results().forEach(match -> inNetworkCommand.set(match.start(), match.end()));
    }

    /** How much of a run of name characters is the name, without the sentence that goes on after it. */
    static int lengthOfName(String run) {
        int end = run.length();
        while (end > 0 && "._%+'-".indexOf(run.charAt(end - 1)) >= 0) {
            end--;
        }
        Matcher after = AFTER_ENDING.matcher(run).region(run.lastIndexOf('.', end - 1) + 1, end);
        return after.find() ? after.start() : end;
    }

    static boolean isWellFormed(String name) {
        return IP_V4.matcher(name).matches()
                || (name.indexOf('.') > 0 && ENDING.matcher(endingOf(name)).matches());
    }

    /** For a name in lower case that has no scheme or mailbox before it. */
    boolean isHost(String name, int start, int end) {
        if (!isWellFormed(name)) {
            return false;
        }
        String ending = endingOf(name);
        if (IP_V4.matcher(name).matches()) {
            return true;
        }
        if (!UNLISTED_ENDINGS.contains(ending) && !isTopLevelDomain(ending)) {
            return false;
        }
        if (text.startsWith("/", end) || SURELY_A_HOST.matcher(name).find() || isContacted(start)) {
            return true;
        }
        return !FILE_ENDINGS.contains(ending) && !text.startsWith("(", end) && !isDotFile(start);
    }

    private boolean isContacted(int start) {
        return text.startsWith("@", start - 1)
                || (inNetworkCommand.get(start)
                        && !FILE_OPTION
                                .matcher(text)
                                .region(Math.max(0, start - LONGEST_OPTION), start)
                                .find());
    }

    private boolean isDotFile(int start) {
        return text.startsWith(".", start - 1) && (start == 1 || " /".indexOf(text.charAt(start - 2)) >= 0);
    }

    private static boolean isTopLevelDomain(String ending) {
        return ending.length() <= LONGEST_LABEL && DomainValidator.getInstance().isValidTld(ending);
    }

    private static String endingOf(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
