package io.memoryledger.web.mcp;

import io.memoryledger.api.Json;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.web.request.LooseTimes;
import io.memoryledger.web.request.Problem;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One tool call's arguments, read as models and their hosts mean them. One that is null or empty is absent. */
final class ToolArguments {
    /** In lower case and without separators. None would have an effect, but its sender must not believe that it had. */
    private static final Pattern CLAIM =
            Pattern.compile("(subject|user|tenant|owner|writer|actor|agent|key|source|parent)(s|ids?|name)?"
                    + "|session|apikey|identity|role|permissions?|kind|status|scope|shared?|channel"
                    + "|(is)?(trust|verif|approv|vouch).*");

    private final JsonNode given;
    private final Set<String> unread;

    ToolArguments(JsonNode given) {
        this.given = given;
        unread = new LinkedHashSet<>(given.propertyNames());
        for (String name : unread) {
            if (CLAIM.matcher(name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", ""))
                    .matches()) {
                throw invalid(Problem.quoted(name)
                        + " is not an argument: the key says whose memory this is, and no call sets its trust");
            }
        }
    }

    String required(String name) {
        String text = text(name);
        if (text == null) {
            throw invalid(name + " is required");
        }
        return text;
    }

    @Nullable
    String text(String name) {
        return read(name).map(value -> textOf(name, value)).orElse(null);
    }

    int number(String name, int least, int byDefault) {
        return read(name)
                .map(value -> {
                    String digits = value.isContainer() ? "" : value.asString().strip();
                    // The cast stops at the largest int, which the ledger refuses as too large.
                    int number = digits.matches("\\d+(\\.0*)?") ? (int) Double.parseDouble(digits) : -1;
                    if (number < least) {
                        throw invalid(name + " must be a whole number, at least " + least);
                    }
                    return number;
                })
                .orElse(byDefault);
    }

    @Nullable
    Instant time(String name) {
        String text = text(name);
        return text == null ? null : LooseTimes.parse(name, text);
    }

    List<String> list(String name) {
        JsonNode value = read(name).map(ToolArguments::unquoted).orElseGet(Json.STRICT::createArrayNode);
        return (value.isArray() ? value.valueStream() : Stream.of(value))
                .map(each -> textOf("each of " + name, each))
                .toList();
    }

    /** Hosts add arguments of their own. The model is told, in case it meant something by one. */
    Optional<String> ignored() {
        return unread.isEmpty()
                ? Optional.empty()
                : Optional.of("Ignored unknown arguments: "
                        + unread.stream().limit(10).map(Problem::quoted).collect(Collectors.joining(", ")) + ".");
    }

    private Optional<JsonNode> read(String name) {
        unread.remove(name);
        return Optional.ofNullable(Json.absentIfNull(given.get(name)))
                .filter(value -> !"".equals(value.stringValue(null)));
    }

    /** Some hosts send every argument as a string. */
    private static JsonNode unquoted(JsonNode value) {
        try {
            return value.stringValue("").startsWith("[") ? Json.STRICT.readTree(value.stringValue()) : value;
        } catch (JacksonException notAList) {
            return value;
        }
    }

    private static String textOf(String name, JsonNode value) {
        if (!value.isString()) {
            throw invalid(name + " must be a string");
        }
        return value.stringValue();
    }

    private static LedgerException invalid(String detail) {
        return RefusalCode.INVALID_REQUEST.because(detail);
    }
}
