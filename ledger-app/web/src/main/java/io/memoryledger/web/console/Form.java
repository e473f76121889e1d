package io.memoryledger.web.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.Times;
import io.memoryledger.api.WireName;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.query.NodeType;
import jakarta.servlet.http.HttpServletRequest;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;

/** A request's fields. One that is left empty is absent. */
record Form(HttpServletRequest request) {
    @Nullable
    String optional(String name) {
        String value = request.getParameter(name);
        return value == null || value.isBlank() ? null : value;
    }

    String required(String name) {
        String value = optional(name);
        if (value == null) {
            throw RefusalCode.INVALID_REQUEST.because(name + " is required");
        }
        return value;
    }

    /** The ids in all fields of this name, which spaces or commas separate. Only for the ledger's own ids. */
    List<String> ids(String name) {
        return Stream.ofNullable(request.getParameterValues(name))
                .flatMap(Arrays::stream)
                .flatMap(Pattern.compile("[\\s,]+")::splitAsStream)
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
        String digits = optional(name);
        if (digits != null && !digits.matches("[0-9]{1,9}")) {
            throw RefusalCode.INVALID_REQUEST.because(name + " must be a whole number");
        }
        return digits == null ? null : Integer.valueOf(digits);
    }

    @Nullable
    Instant time(String name) {
        String text = optional(name);
        try {
            return text == null ? null : Times.parse(text.strip());
        } catch (DateTimeException e) {
            throw RefusalCode.INVALID_REQUEST.because(
                    name + " must be a time with an offset, such as 2026-03-01T09:00:00Z");
        }
    }

    /** The items whose field, named by {@link TemplateHelpers#field}, has this value. */
    Items itemsMarked(String value) {
        return new Items(marked(NodeType.MEMORY.wire(), value), marked(NodeType.SOURCE.wire(), value));
    }

    /** The revisions whose field, named by {@link TemplateHelpers#verdictField}, has this value. */
    List<Revision> revisionsMarked(String value) {
        return marked("revision", value).stream()
                .map(name -> {
                    if (!name.matches("(?s)[0-9]{1,9}:.+")) {
                        throw RefusalCode.INVALID_REQUEST.because(
                                "a revision's field must give its number and its source");
                    }
                    int colon = name.indexOf(':');
                    return new Revision(name.substring(colon + 1), Integer.parseInt(name.substring(0, colon)));
                })
                .toList();
    }

    /** What follows {@code type} and a colon, in the names of the fields that have this value. */
    List<String> marked(String type, String value) {
        String prefix = type + ":";
        try {
            return Collections.list(request.getParameterNames()).stream()
                    .filter(name -> name.startsWith(prefix) && value.equals(request.getParameter(name)))
                    .map(name -> UriUtils.decode(name.substring(prefix.length()), UTF_8))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw RefusalCode.INVALID_REQUEST.because("an item's field is not percent-encoded");
        }
    }
}
