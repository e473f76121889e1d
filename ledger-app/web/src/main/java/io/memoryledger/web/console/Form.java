package io.memoryledger.web.console;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.Times;
import io.memoryledger.api.WireName;
import jakarta.servlet.http.HttpServletRequest;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A request's fields. One that is left empty is absent. Each reader takes a value as the console prints it. */
record Form(Map<String, List<String>> fields) {
    private static final Pattern PRINTED_TIME =
            Pattern.compile("([0-9]{4}-[0-9]{2}-[0-9]{2}) ([0-9]{2}:[0-9]{2})(:[0-9]{2})?( UTC)?");
    private static final Pattern PRINTED_NUMBER = Pattern.compile("#?([0-9]+|[0-9]{1,3}(,[0-9]{3})+)");

    static Form of(HttpServletRequest request) {
        Map<String, List<String>> fields = new TreeMap<>();
        request.getParameterMap().forEach((name, values) -> fields.put(name, List.of(values)));
        fields.remove("_csrf");
        return new Form(fields);
    }

    /** Together with the fields that it lacks and the other has. */
    Form over(Form other) {
        Map<String, List<String>> both = new TreeMap<>(other.fields);
        both.putAll(fields);
        return new Form(both);
    }

    List<String> all(String name) {
        return fields.getOrDefault(name, List.of());
    }

    /** Exactly as it was sent. */
    @Nullable
    String optional(String name) {
        return all(name).stream()
                .filter(value -> !TypedNames.trim(value).isEmpty())
                .findFirst()
                .orElse(null);
    }

    String required(String name) {
        String value = optional(name);
        if (value == null) {
            throw RefusalCode.INVALID_REQUEST.because(name + " is required");
        }
        return value;
    }

    /** An id, a name or a piece of text, as {@link TypedNames} reads it. */
    @Nullable
    String name(String name) {
        return optional(name) == null ? null : requiredName(name);
    }

    String requiredName(String name) {
        return TypedNames.read(required(name));
    }

    /** The ids in all fields of this name, which spaces or commas separate. Only for the ledger's own ids. */
    List<String> ids(String name) {
        return all(name).stream()
                .flatMap(Pattern.compile("[\\s\\p{Z},]+")::splitAsStream)
                .filter(id -> !id.isEmpty())
                .distinct()
                .toList();
    }

    <E extends Enum<E> & WireName> @Nullable E choice(String name, Class<E> type) {
        return optional(name) == null ? null : requiredChoice(name, type);
    }

    <E extends Enum<E> & WireName> E requiredChoice(String name, Class<E> type) {
        String word = required(name);
        return EnumSet.allOf(type).stream()
                .filter(choice -> choice.wire().equals(word))
                .findFirst()
                .orElseThrow(() -> RefusalCode.INVALID_REQUEST.because(name + " is not one of the choices"));
    }

    @Nullable
    Integer number(String name) {
        String text = name(name);
        if (text != null && !digitsOf(text).matches("[0-9]{1,9}")) {
            throw RefusalCode.INVALID_REQUEST.because(name + " must be a whole number");
        }
        return text == null ? null : Integer.valueOf(digitsOf(text));
    }

    /** Where a span of time begins. */
    @Nullable
    Instant from(String name) {
        return time(name, "");
    }

    /** Where a span of time ends. A printed time stands for the whole of its second or minute. */
    @Nullable
    Instant until(String name) {
        return time(name, ".999");
    }

    /** An event's number or a time, as {@code asOf} takes them. */
    @Nullable
    String moment(String name) {
        String text = name(name);
        return text == null ? null : withOffset(digitsOf(text), ".999");
    }

    private @Nullable Instant time(String name, String fraction) {
        String text = name(name);
        try {
            return text == null ? null : Times.parse(withOffset(text, fraction));
        } catch (DateTimeException e) {
            throw RefusalCode.INVALID_REQUEST.because(
                    name + " must be a time in UTC, such as 2026-03-01 09:00:00, or a time with an offset");
        }
    }

    private static String withOffset(String text, String fraction) {
        Matcher printed = PRINTED_TIME.matcher(text);
        if (!printed.matches()) {
            return text;
        }
        String seconds = Objects.requireNonNullElse(printed.group(3), fraction.isEmpty() ? ":00" : ":59");
        return printed.group(1) + "T" + printed.group(2) + seconds + fraction + "Z";
    }

    private static String digitsOf(String text) {
        return text.length() < 32 && PRINTED_NUMBER.matcher(text).matches() ? text.replaceAll("[#,]", "") : text;
    }
}
