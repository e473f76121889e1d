package io.memoryledger.web.mem0;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.memoryledger.api.model.Memory;
import io.memoryledger.projections.memories.MemoryVersions;
import io.memoryledger.web.request.Problem;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A memory as mem0's clients know it.
 *
 * @param id that of its first version
 * @param version as a call gave it, so that the ledger knows that it was seen
 */
record Mem0Memory(String id, Instant createdAt, Memory version) {
    private static final Pattern FIELD =
            Pattern.compile("((user|agent|app|run|session|version)_)?id|(cre|upd)ated_at|memory|metadata"
                    + "|categories|expiration_date|score|status|trust|trusted_origin|sources");

    static Mem0Memory of(Memory first) {
        return new Mem0Memory(first.id(), MemoryVersions.timeOf(first), first);
    }

    /** mem0 calls the run {@code session_id} in some replies. */
    ObjectNode json() {
        ObjectNode json = Json.STRICT.createObjectNode().put("id", id).put("memory", version.text());
        Stream.of(Entity.values()).forEach(entity -> json.put(entity.field(), entity.idIn(version)));
        Instant expiresAt = version.expiresAt();
        json.put("session_id", Entity.RUN.idIn(version))
                .put("created_at", createdAt.toString())
                .put("updated_at", MemoryVersions.timeOf(version).toString())
                .put(
                        "expiration_date",
                        expiresAt == null
                                ? null
                                : LocalDate.ofInstant(expiresAt.minusNanos(1), ZoneOffset.UTC)
                                        .toString())
                .putPOJO("metadata", requireNonNullElse(version.metadata(), Map.of()))
                .putPOJO("categories", List.of());
        return json.put("version_id", version.id())
                .put("status", version.status().wire())
                .put("trust", version.trust().wire())
                .put("trusted_origin", Boolean.TRUE.equals(version.trustedOrigin()))
                .putPOJO("sources", version.sources());
    }

    /** Cuts a memory's JSON down to the option {@code fields}. Its id and its labels always stay. */
    static UnaryOperator<ObjectNode> fields(Mem0Options options) {
        List<String> wanted = new ArrayList<>();
        options.take("fields", JsonNode::isArray, "a list")
                .ifPresent(names -> names.forEach(name -> wanted.add(name.stringValue(""))));
        for (String name : wanted) {
            if (!FIELD.matcher(name).matches()) {
                throw Mem0Options.unsupported("the field " + Problem.quoted(name));
            }
        }
        if (wanted.isEmpty()) {
            return UnaryOperator.identity();
        }
        wanted.addAll(List.of("id", "trust", "sources"));
        return json -> json.retain(wanted);
    }

    /** As the result of an add. */
    ObjectNode added() {
        ObjectNode json = json().put("event", "ADD");
        json.putObject("data").put("memory", version.text());
        return json;
    }
}
