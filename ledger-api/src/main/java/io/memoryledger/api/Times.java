package io.memoryledger.api;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Locale;

/** Times, as HTTP, MCP and the command line read them. */
public final class Times {
    /** Parsed leniently, this pattern takes an offset's minutes too, with or without the colon. */
    private static final DateTimeFormatter WITH_OFFSET = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .parseLenient()
            .appendOffset("+HH", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Times() {}

    /**
     * Reads an ISO 8601 time whose offset is {@code Z}, or spelled as {@code +05:30}, {@code +0530} or {@code +05}.
     *
     * @throws DateTimeParseException for anything else, a time with no offset included
     */
    public static Instant parse(String text) {
        return OffsetDateTime.parse(text, WITH_OFFSET).toInstant();
    }
}
