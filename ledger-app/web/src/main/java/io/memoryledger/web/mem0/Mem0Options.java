package io.memoryledger.web.mem0;

import io.memoryledger.api.Json;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.web.request.LooseTimes;
import io.memoryledger.web.request.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** A request's options, from its body and its query. Whatever a route does not take is refused by name. */
final class Mem0Options {
    /** What asks for nothing: mem0's clients and their wrappers send these for options that were left alone. */
    private static final Set<String> UNSET = Set.of("null", "false", "[]", "{}");

    private final ObjectNode unread;

    Mem0Options(JsonNode body, List<Map.Entry<String, String>> query) {
        if (!body.isObject() && !body.isMissingNode()) {
            throw invalid("the body must be a JSON object");
        }
        unread = body instanceof ObjectNode object ? object : Json.STRICT.createObjectNode();
        for (Map.Entry<String, String> parameter : query) {
            if (unread.replace(parameter.getKey(), StringNode.valueOf(parameter.getValue())) != null) {
                throw invalid(Problem.quoted(parameter.getKey()) + " is given twice");
            }
        }
    }

    static LedgerException invalid(String detail) {
        return RefusalCode.INVALID_REQUEST.because(detail);
    }

    static LedgerException unsupported(String what) {
        return invalid(what + " is not supported");
    }

    /** Even as null. */
    boolean has(String name) {
        return unread.has(name);
    }

    Optional<JsonNode> take(String name) {
        return Optional.ofNullable(Json.absentIfNull(unread.remove(name)));
    }

    Optional<String> text(String name) {
        return take(name, JsonNode::isString, "a string").map(JsonNode::stringValue);
    }

    boolean flag(String name, boolean byDefault) {
        return take(name, value -> value.isValueNode() && value.asString().matches("(?i)true|false"), "true or false")
                .map(value -> Boolean.parseBoolean(value.asString()))
                .orElse(byDefault);
    }

    int count(String name, int byDefault, int most) {
        Predicate<JsonNode> fits = value -> value.isValueNode()
                && value.asString().matches("[1-9]\\d{0,8}")
                && Integer.parseInt(value.asString()) <= most;
        return take(name, fits, "a whole number from 1 to " + most)
                .map(value -> Integer.parseInt(value.asString()))
                .orElse(byDefault);
    }

    Optional<Map<String, JsonNode>> object(String name) {
        return take(name, JsonNode::isObject, "an object").map(object -> {
            Map<String, JsonNode> entries = new LinkedHashMap<>();
            object.forEachEntry(entries::put);
            return entries;
        });
    }

    Optional<Instant> time(String name) {
        return take(name).map(value -> timeOf(name, value));
    }

    /** A memory is recalled through the whole of its last day. The last day of all means never. */
    Optional<Instant> expiry() {
        return text("expiration_date")
                .filter(text -> !text.equals("9999-12-31"))
                .map(text -> {
                    Instant start = LooseTimes.parse("expiration_date", text);
                    return LooseTimes.isDay(text) ? start.plus(Duration.ofDays(1)) : start;
                });
    }

    Optional<JsonNode> take(String name, Predicate<JsonNode> fits, String expected) {
        Optional<JsonNode> value = take(name);
        if (value.isPresent() && !fits.test(value.get())) {
            throw invalid(name + " must be " + expected);
        }
        return value;
    }

    /** Called before the route does anything. */
    void refuseTheRest() {
        unread.forEachEntry((name, value) -> {
            if (!UNSET.contains(value.toString())) {
                throw unsupported("the option " + Problem.quoted(name));
            }
        });
    }

    /** A number is seconds since 1970. */
    static Instant timeOf(String name, JsonNode value) {
        if (!value.isNumber()) {
            return LooseTimes.parse(name, value.stringValue(""));
        }
        double seconds = value.asDouble(Double.NaN);
        if (!(Math.abs(seconds) < 1e11)) {
            throw invalid(name + " must be in seconds since 1970, not in milliseconds");
        }
        return Instant.ofEpochMilli(Math.round(seconds * 1000));
    }
}
