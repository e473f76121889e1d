package io.memoryledger.api.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names one log, as a checkpoint's first line does.
 *
 * @param tenant whose events the log holds
 * @param logId letters, digits and {@code ._~-}; a restore starts a new one
 */
public record Origin(String tenant, String logId) {
    private static final String PREFIX = "memory-ledger/";
    private static final Pattern LOG_ID = Pattern.compile("[A-Za-z0-9._~-]+");
    private static final Pattern LINE = Pattern.compile(PREFIX + "([^/]+)/(" + LOG_ID + ")");

    /** Refuses what {@link #parse} could not read back. */
    public Origin {
        if (tenant.isEmpty() || !UTF_8.newEncoder().canEncode(tenant)) {
            throw new IllegalArgumentException("An origin needs a tenant in valid Unicode");
        }
        if (!LOG_ID.matcher(logId).matches()) {
            throw new IllegalArgumentException("A log id must match " + LOG_ID);
        }
    }

    /** Reads exactly what {@link #format()} writes. */
    public static Origin parse(String line) {
        Matcher parts = LINE.matcher(line);
        try {
            if (parts.matches()) {
                Origin origin = new Origin(URLDecoder.decode(parts.group(1), UTF_8), parts.group(2));
                if (origin.format().equals(line)) {
                    return origin;
                }
            }
        } catch (IllegalArgumentException badEscape) {
            throw malformed(line);
        }
        throw malformed(line);
    }

    /** Returns {@code memory-ledger/<tenant, URL-encoded>/<log id>}. */
    public String format() {
        // The checkpoint format advises against both spaces and plus signs in an origin.
        return PREFIX + URLEncoder.encode(tenant, UTF_8).replace("+", "%20") + "/" + logId;
    }

    private static VerificationException malformed(String line) {
        return new VerificationException(
                "Not a ledger's origin: " + VerificationException.mismatch(PREFIX + "<tenant>/<log id>", line));
    }
}
