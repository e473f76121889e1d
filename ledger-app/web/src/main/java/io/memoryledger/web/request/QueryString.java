package io.memoryledger.web.request;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** Splits and decodes a query string. Tomcat's own reader would guess at bad bytes. */
public final class QueryString {
    private QueryString() {}

    /** Names and values, in order. A name with no value has an empty one. */
    public static List<Map.Entry<String, String>> parse(@Nullable String query) {
        List<Map.Entry<String, String>> parameters = new ArrayList<>();
        for (String pair : StringUtils.tokenizeToStringArray(query, "&")) {
            String[] parts = pair.split("=", 2);
            String name = decode(parts[0], "a query parameter's name");
            parameters.add(Map.entry(name, parts.length == 1 ? "" : decode(parts[1], name)));
        }
        return parameters;
    }

    private static String decode(String encoded, String what) {
        try {
            return JsonReader.decode(URLDecoder.decode(encoded, ISO_8859_1).getBytes(ISO_8859_1), what)
                    .toString();
        } catch (IllegalArgumentException e) {
            throw new LedgerException(RefusalCode.INVALID_REQUEST, what + " has a malformed percent-encoding", e);
        }
    }
}
