package io.memoryledger.web.mem0;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.memoryledger.api.Limit;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Status;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.content.TextComparison;
import io.memoryledger.projections.memories.MemoryFinder;
import io.memoryledger.projections.memories.MemoryVersions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** getAll, get and history. */
record Mem0Reads(Mem0Caller ledger) {
    private static final int PAGE_SIZE = 100;

    private record Listed(String id, Instant createdAt) {}

    /** Newest first. {@code url} is the route's own, for the links to other pages. */
    ObjectNode list(Mem0Options options, String url) {
        List<MemoryFilter> parts = new ArrayList<>();
        options.take("filters").map(FilterReader::read).ifPresent(parts::add);
        Map.of("start_date", "gte", "end_date", "lte").forEach((name, operator) -> options.take(name)
                .ifPresent(day -> parts.add(FilterReader.created(name, operator, day))));
        MemoryFilter filter = new MemoryFilter.AllOf(parts);
        int page = options.count("page", 1, Integer.MAX_VALUE);
        int size = options.count("page_size", PAGE_SIZE, ledger.node().limits().of(Limit.PAGE));
        Set<Status> statuses =
                options.flag("show_expired", false) ? Set.of(Status.ACTIVE, Status.EXPIRED) : Set.of(Status.ACTIVE);
        // Only the latest versions are ever listed.
        options.flag("latest_only", true);
        UnaryOperator<ObjectNode> fields = Mem0Memory.fields(options);
        options.refuseTheRest();

        List<Listed> all = new ArrayList<>();
        for (String subject : ledger.subjectsOf(filter)) {
            Set<Digest> listed = new HashSet<>();
            Hasher hasher = ledger.finder().tenant().hasher();
            all.addAll(ledger.select(
                    subject,
                    memory -> statuses.contains(memory.latest().status())
                            && filter.matches(memory)
                            && listed.add(sameness(memory.latest(), hasher)),
                    memory -> new Listed(memory.latest().id(), memory.createdAt())));
        }
        List<String> ids = all.stream()
                .sorted(Comparator.comparing(Listed::createdAt).reversed())
                .skip((page - 1L) * size)
                .limit(size)
                .map(Listed::id)
                .toList();
        ObjectNode reply = Json.STRICT
                .createObjectNode()
                .put("count", all.size())
                .put("next", (long) page * size < all.size() ? link(url, page + 1, size) : null)
                .put("previous", page > 1 ? link(url, page - 1, size) : null);
        ArrayNode results = reply.putArray("results");
        ledger.read(List.copyOf(ledger.finder().findAll(ids).values()))
                .forEach(memory -> results.add(fields.apply(memory.json())));
        return reply;
    }

    ObjectNode get(String id, Mem0Options options) {
        options.refuseTheRest();
        return ledger.read(List.of(ledger.find(id))).stream()
                .findFirst()
                .orElseThrow(() -> Mem0Caller.missing(id))
                .json()
                .put("id", id);
    }

    /** Oldest first. A memory that was deleted keeps its events, and none of its texts. */
    ArrayNode history(String id, Mem0Options options) {
        options.refuseTheRest();
        MemoryVersions memory = ledger.find(id);
        MemoryFinder finder = ledger.finder();
        Optional<Instant> deletedAt = finder.retractedAt(memory.latest().id());
        List<Memory> versions = deletedAt.isPresent() ? List.of() : ledger.read(memory.subject(), memory.ids());
        if (deletedAt.isEmpty()
                && versions.stream().noneMatch(version -> version.id()
                        .equals(memory.latest().id()))) {
            throw Mem0Caller.missing(id);
        }
        Map<String, Memory> read = versions.stream().collect(Collectors.toMap(Memory::id, Function.identity()));
        ArrayNode history = Json.STRICT.createArrayNode();
        String before = null;
        for (String version : memory.ids()) {
            Memory shown = read.get(version);
            ObjectNode entry =
                    entry(id, version, history.isEmpty() ? "ADD" : "UPDATE", memory, finder.writtenAt(version));
            entry.put("old_memory", before).put("new_memory", shown == null ? null : shown.text());
            if (shown != null) {
                entry.putPOJO("metadata", shown.metadata())
                        .put("trust", shown.trust().wire())
                        .putPOJO("sources", shown.sources());
            }
            if (shown != null && shown.passage() != null) {
                entry.withArrayProperty("input")
                        .addObject()
                        .put("role", shown.passage().role().wire())
                        .put("content", shown.text());
            }
            history.add(entry);
            before = shown == null ? null : shown.text();
        }
        deletedAt.ifPresent(at -> history.add(entry(id, memory.latest().id() + "-deleted", "DELETE", memory, at)));
        return history;
    }

    private static ObjectNode entry(String id, String version, String event, MemoryVersions memory, Instant at) {
        return Json.STRICT
                .createObjectNode()
                .put("id", version)
                .put("memory_id", id)
                .put("event", event)
                .put("user_id", Entity.userOf(memory.subject()))
                .putNull("old_memory")
                .putNull("new_memory")
                .putNull("metadata")
                .putPOJO("categories", List.of())
                .set("input", Json.STRICT.createArrayNode())
                .put("created_at", at.toString())
                .put("updated_at", at.toString());
    }

    /** Saying a thing again makes no second result. */
    private static Digest sameness(Memory memory, Hasher hasher) {
        return hasher.ofValue(Json.STRICT.valueToTree(Arrays.asList(
                TextComparison.normalise(requireNonNullElse(memory.text(), "")),
                memory.tags(),
                memory.metadata(),
                memory.status())));
    }

    private static String link(String url, int page, int size) {
        return url + "?page=" + page + "&page_size=" + size;
    }
}
