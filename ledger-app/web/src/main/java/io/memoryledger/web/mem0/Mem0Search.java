package io.memoryledger.web.mem0;

import io.memoryledger.api.Json;
import io.memoryledger.api.Limit;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Status;
import io.memoryledger.projections.memories.MemoryVersions;
import io.memoryledger.web.mem0.MemoryFilter.AllOf;
import io.memoryledger.web.mem0.MemoryFilter.HasId;
import io.memoryledger.web.mem0.MemoryFilter.HasMetadata;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Search. It names no conversation, since a run in a filter need not be the one that is going on, and every conversation
 * sees what an unnamed search returns.
 */
record Mem0Search(Mem0Caller ledger) {
    /** mem0's default. The ledger leaves out what is plainly unrelated, but has no scale for a higher bar. */
    private static final BigDecimal HIGHEST_THRESHOLD = new BigDecimal("0.1");

    /** The score is a reciprocal rank, with the usual constant. */
    private static final double RANK_OFFSET = 60;

    ObjectNode search(Mem0Options options) {
        String query = options.text("query").orElseThrow(() -> Mem0Options.invalid("query is required"));
        MemoryFilter filter = new AllOf(Stream.concat(
                        options.take("filters").map(FilterReader::read).stream(),
                        options.take("metadata").map(metadata -> FilterReader.read("metadata", metadata)).stream())
                .toList());
        int limit = options.count(
                "top_k", Recall.DEFAULT_LIMIT, ledger.node().limits().of(Limit.RECALL));
        options.take(
                "threshold",
                value -> value.isNumber() && value.decimalValue().compareTo(HIGHEST_THRESHOLD) <= 0,
                "at most 0.1: a higher one is not supported, as scores only give the order");
        // Every search is by words and by meaning, and of the latest versions.
        options.flag("keyword_search", true);
        options.flag("latest_only", true);
        options.take("output_format", value -> value.stringValue("").equals("v1.1"), "v1.1");
        // Names the calling library, for mem0's statistics.
        options.text("source");
        UnaryOperator<ObjectNode> fields = Mem0Memory.fields(options);
        options.refuseTheRest();

        List<Memory> found = searchFor(filter, query)
                .map(search -> ledger.call(search.atMost(limit)).memories())
                .orElse(List.of());
        Map<String, MemoryVersions> corrected = ledger.finder()
                .findAll(found.stream()
                        .filter(memory -> memory.supersedes() != null)
                        .map(Memory::id)
                        .toList());
        ObjectNode reply = Json.STRICT.createObjectNode();
        ArrayNode results = reply.putArray("results");
        for (Memory memory : found) {
            MemoryVersions versions = corrected.get(memory.id());
            Mem0Memory result = versions == null
                    ? Mem0Memory.of(memory)
                    : new Mem0Memory(versions.id(), versions.createdAt(), memory);
            results.add(fields.apply(result.json()).put("score", RANK_OFFSET / (RANK_OFFSET + results.size())));
        }
        return reply;
    }

    /** Empty if nothing matches. */
    private Optional<Search> searchFor(MemoryFilter filter, String query) {
        List<String> subjects = ledger.subjectsOf(filter);
        if (subjects.size() == 1) {
            Optional<Search> direct = inTheIndex(filter, Search.of(subjects.get(0), null, query));
            if (direct.isPresent()) {
                return direct;
            }
        }
        Search search = null;
        for (String subject : subjects) {
            List<String> ids = ledger.select(
                    subject,
                    memory -> memory.latest().status() == Status.ACTIVE && filter.matches(memory),
                    memory -> memory.latest().id());
            if (ids.isEmpty()) {
                continue;
            }
            if (search != null) {
                throw Mem0Options.invalid(
                        "filters: a search across users is not supported, and memories of several match;"
                                + " give one user_id, or null for the memories that have none");
            }
            search = Search.of(subject, null, query).onlyAmong(ids);
        }
        return Optional.ofNullable(search);
    }

    /** The search with the whole filter in it, if tags and metadata can say it. The subject answers for the user. */
    private static Optional<Search> inTheIndex(MemoryFilter filter, Search search) {
        List<String> tags = new ArrayList<>();
        Map<String, JsonNode> metadata = new HashMap<>();
        for (MemoryFilter part : filter.parts().toList()) {
            if (part instanceof HasId has && has.entity() == Entity.USER) {
                continue;
            }
            if (part instanceof HasId has && has.id() != null) {
                tags.add(has.entity().tag(has.id()));
            } else if (!(part instanceof HasMetadata entry) || metadata.put(entry.name(), entry.value()) != null) {
                return Optional.empty();
            }
        }
        return Optional.of(search.tagged(tags.toArray(String[]::new)).withMetadata(metadata));
    }
}
