package io.memoryledger.api.command;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Registers a record of the host's, or a new revision of it.
 *
 * @param text untrusted
 * @param fields what the system of record vouches for; takes the {@code vouch} permission
 * @param producedBy the session whose run produced it
 */
@Route(
        http = "POST /v1/sources",
        cli = "source register",
        summary = "Register a source, or a new revision of one.",
        permissions = Permission.INGEST,
        creates = true)
public record RegisterSource(
        String id,
        @Sized(Limit.SOURCE_BYTES) String text,
        @Sized(Limit.SOURCE_BYTES) Map<String, JsonNode> fields,
        @Nullable String subject,
        @Nullable String channel,
        @Nullable String producedBy)
        implements Command<RegisterSource.Registered> {

    public RegisterSource {
        Map<String, JsonNode> given = new LinkedHashMap<>(requireNonNullElse(fields, Map.of()));
        given.values().removeIf(value -> Json.absentIfNull(value) == null);
        fields = Collections.unmodifiableMap(given);
    }

    public static RegisterSource of(String id, String text) {
        return new RegisterSource(id, text, Map.of(), null, null, null);
    }

    public RegisterSource withField(String name, Object value) {
        Map<String, JsonNode> more = new LinkedHashMap<>(fields);
        more.put(name, Json.STRICT.valueToTree(value));
        return new RegisterSource(id, text, more, subject, channel, producedBy);
    }

    public RegisterSource about(String subject) {
        return new RegisterSource(id, text, fields, subject, channel, producedBy);
    }

    public RegisterSource via(String channel) {
        return new RegisterSource(id, text, fields, subject, channel, producedBy);
    }

    public RegisterSource outputOf(String session) {
        return new RegisterSource(id, text, fields, subject, channel, session);
    }

    /** The source's newest revision, counted from 1. */
    public record Registered(String id, int revision) {}
}
