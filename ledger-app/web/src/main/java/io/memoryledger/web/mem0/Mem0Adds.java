package io.memoryledger.web.mem0;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Json;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.AddMessages.Added;
import io.memoryledger.api.command.AddMessages.CaptureMode;
import io.memoryledger.api.command.AddMessages.MessageStatus;
import io.memoryledger.api.command.AddMessages.Receipt;
import io.memoryledger.api.model.Message;
import io.memoryledger.projections.memories.MemoryFinder;
import io.memoryledger.web.request.Problem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.node.ObjectNode;

/** add, and the event of an add. An event's id names the first and the last message, so nothing is kept for it. */
record Mem0Adds(Mem0Caller ledger) {
    /** The event of a call that left nothing to wait for or to read. */
    static final String DONE = "done";

    ObjectNode add(Mem0Options options) {
        List<Message> messages = messagesOf(options);
        Map<Entity, String> ids = idsOf(options);
        Map<String, JsonNode> metadata = options.object("metadata").orElse(Map.of());
        CaptureMode capture = options.flag("infer", true) ? CaptureMode.EXTRACT : CaptureMode.WHOLE;
        Instant expiresAt = options.expiry().orElse(null);
        options.take("output_format", value -> value.stringValue("").equals("v1.1"), "v1.1");
        // Allows a reply before the memories are made, and does not ask for one.
        options.flag("async_mode", true);
        // Names the calling library, for mem0's statistics.
        options.text("source");
        options.refuseTheRest();

        Entity first = ids.keySet().iterator().next();
        String pin = ledger.key().subject();
        Added added = ledger.call(new AddMessages(
                first == Entity.USER || pin == null ? first.subject(requireNonNull(ids.get(first))) : pin,
                ids.get(Entity.RUN),
                messages,
                ids.entrySet().stream()
                        .filter(id -> id.getKey() != Entity.USER)
                        .map(id -> id.getKey().tag(id.getValue()))
                        .toList(),
                metadata,
                expiresAt,
                capture));
        ObjectNode reply = Json.STRICT
                .createObjectNode()
                .put("status", added.pending() > 0 ? "PENDING" : "SUCCEEDED")
                .put("event_id", eventOf(added))
                .put(
                        "message",
                        "Messages: "
                                + added.messages().stream()
                                        .collect(Collectors.groupingBy(
                                                Receipt::status, TreeMap::new, Collectors.counting()))
                                        .entrySet()
                                        .stream()
                                        .map(count -> count.getValue() + " "
                                                + count.getKey().wire())
                                        .collect(Collectors.joining(", "))
                                + ".")
                .put("compromised", added.compromised());
        reply.putArray("results")
                .addAll(added.memories().stream()
                        .map(memory -> Mem0Memory.of(memory).added())
                        .toList());
        return reply;
    }

    ObjectNode event(String id, Mem0Options options) {
        options.refuseTheRest();
        MemoryFinder finder = ledger.finder();
        String[] ends = id.split("_", -1);
        if (ends.length != 2 && !id.equals(DONE)) {
            throw RefusalCode.NOT_FOUND.because("there is no event " + Problem.quoted(id));
        }
        MemoryFinder.Captured captured =
                id.equals(DONE) ? new MemoryFinder.Captured(List.of(), false) : finder.capturedFrom(ends[0], ends[1]);
        ObjectNode reply = Json.STRICT
                .createObjectNode()
                .put("id", id)
                .put("event_type", id.equals(DONE) ? null : "ADD")
                .put("status", captured.pending() ? "PENDING" : "SUCCEEDED")
                .putNull("error");
        reply.putArray("results")
                .addAll(ledger
                        .read(finder.findAll(captured.memories()).values().stream()
                                .distinct()
                                .toList())
                        .stream()
                        .map(Mem0Memory::added)
                        .toList());
        return reply;
    }

    /** A message that was known counts only if the call stored none. */
    private static String eventOf(Added added) {
        List<String> stored = added.messages().stream()
                .filter(receipt -> receipt.status() == MessageStatus.ADDED)
                .flatMap(receipt -> receipt.sources().stream())
                .toList();
        List<String> sources = stored.isEmpty() ? added.sources() : stored;
        return sources.isEmpty() ? DONE : sources.get(0) + "_" + sources.get(sources.size() - 1);
    }

    private static List<Message> messagesOf(Mem0Options options) {
        JsonNode given = options.take("messages").orElseThrow(() -> Mem0Options.invalid("messages is required"));
        Optional<Instant> at = options.time("timestamp");
        List<Message> messages = new ArrayList<>();
        for (JsonNode each : given.isArray() ? given : List.of(given)) {
            Message message = messageOf(each, "messages[" + messages.size() + "]");
            messages.add(at.map(message::saidAt).orElse(message));
        }
        return messages;
    }

    private static Message messageOf(JsonNode json, String path) {
        if (!json.isObject() && !json.isString()) {
            throw Mem0Options.invalid(path + " must be an object or a string");
        }
        try {
            return Json.STRICT.treeToValue(json, Message.class);
        } catch (JacksonException e) {
            String field = e.getPath().isEmpty() ? "" : "." + e.getPath().get(0).getPropertyName();
            String cause =
                    e instanceof UnrecognizedPropertyException ? " is not supported" : " has a value of the wrong form";
            throw new LedgerException(RefusalCode.INVALID_REQUEST, Problem.quoted(path + field) + cause, e);
        }
    }

    /** The user's first. The Python client's typed options put them into {@code filters}. */
    private static Map<Entity, String> idsOf(Mem0Options options) {
        Map<Entity, String> ids = new EnumMap<>(Entity.class);
        for (Entity entity : Entity.values()) {
            options.take(entity.field()).ifPresent(id -> ids.put(entity, entity.read(id)));
        }
        options.object("filters").orElse(Map.of()).forEach((name, value) -> {
            Entity entity = Entity.named(name)
                    .orElseThrow(() -> Mem0Options.unsupported("in an add, the filter " + Problem.quoted(name)));
            String id = entity.read(value);
            if (!id.equals(ids.computeIfAbsent(entity, absent -> id))) {
                throw Mem0Options.invalid(entity.field() + " is given twice");
            }
        });
        if (ids.isEmpty()) {
            throw Mem0Options.invalid("give a user_id, agent_id, app_id or run_id");
        }
        return ids;
    }
}
