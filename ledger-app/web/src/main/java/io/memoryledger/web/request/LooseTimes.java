package io.memoryledger.web.request;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.Times;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** Times as models and other makers' clients write them. A day is its first moment, and with no offset both are UTC. */
public final class LooseTimes {
    private static final int DAY_LENGTH = "2030-01-31".length();

    private LooseTimes() {}

    public static boolean isDay(String text) {
        return text.length() <= DAY_LENGTH;
    }

    /** Refuses anything else, calling it {@code name}. */
    public static Instant parse(String name, String text) {
        try {
            if (isDay(text)) {
                return LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC);
            }
            String time = text.replace(' ', 'T');
            return Times.parse(time.substring(DAY_LENGTH).matches("[Tt][\\d:.]+") ? time + "Z" : time);
        } catch (DateTimeException e) {
            throw new LedgerException(
                    RefusalCode.INVALID_REQUEST,
                    name + " must be a day or an ISO 8601 time, such as 2030-01-31 or 2030-01-31T09:00:00Z",
                    e);
        }
    }
}
