package io.memoryledger.server.imports;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads times as exporters write them: in ISO 8601, in UTC if there is no offset, or counted from 1970. */
final class FileTimes {
    private static final DateTimeFormatter ISO = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral('T')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[XXX][X]")
            .optionalEnd()
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .parseDefaulting(ChronoField.OFFSET_SECONDS, ZoneOffset.UTC.getTotalSeconds())
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private static final Pattern NUMBER = Pattern.compile("\\d{1,13}(\\.\\d{1,20})?(E\\+\\d\\d?)?");

    private FileTimes() {}

    /** A date alone lasts to the end of its day. */
    static @Nullable Instant endOf(String value) {
        Instant time = parse(value);
        return time != null && value.strip().matches("\\d{4}-\\d\\d-\\d\\d") ? time.plus(Duration.ofDays(1)) : time;
    }

    static @Nullable Instant parse(String value) {
        if (NUMBER.matcher(value.strip()).matches()) {
            BigDecimal count = new BigDecimal(value.strip());
            // For any time from 2001 on, the number of digits tells seconds from milliseconds.
            int digits = count.precision() - count.scale();
            return digits == 10 || digits == 13
                    ? Instant.ofEpochMilli(count.movePointRight(13 - digits).longValue())
                    : null;
        }
        try {
            return ISO.parse(value.strip().replace(' ', 'T'), Instant::from);
        } catch (DateTimeParseException e) {
            return null;
        }
    }
}
