package io.memoryledger.web.mem0;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.Forget;
import io.memoryledger.api.command.Remember;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Trust;
import io.memoryledger.api.model.Write;
import io.memoryledger.projections.memories.MemoryVersions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ObjectNode;

/**
 * update, delete and deleteAll. These calls name no run, so they are made in the standing conversation, which has seen
 * whatever any search returned.
 */
record Mem0Changes(Mem0Caller ledger) {
    /** The ledger does not know who worded an update, or what they had read. */
    private static final String TRANSFORM = Write.OUTSIDE + "mem0";

    private static final String REASON = "Deleted through mem0's API";

    /** The Python client's typed options send their filters as Python prints them. */
    private static final ObjectReader PRINTED = Json.STRICT.reader().with(JsonReadFeature.ALLOW_SINGLE_QUOTES);

    private record Match(List<String> ids, Status status, Trust trust) {
        static Match of(MemoryVersions memory) {
            return new Match(
                    memory.ids(), memory.latest().status(), memory.latest().trust());
        }

        String latest() {
            return ids.get(ids.size() - 1);
        }

        boolean stands() {
            return status != Status.RETRACTED && status != Status.REJECTED;
        }
    }

    ObjectNode update(String id, Mem0Options options) {
        Optional<String> text = options.text("text");
        Optional<Map<String, JsonNode>> metadata = options.object("metadata");
        Optional<Instant> at = options.time("timestamp");
        boolean setsExpiry = options.has("expiration_date");
        Optional<Instant> expiry = options.expiry();
        options.refuseTheRest();
        if (text.isEmpty() && metadata.isEmpty() && at.isEmpty() && !setsExpiry) {
            throw Mem0Options.invalid("give a text, metadata, timestamp or expiration_date");
        }

        MemoryVersions memory = ledger.find(id);
        Memory old = ledger.read(List.of(memory)).stream()
                .findFirst()
                .orElseThrow(() -> Mem0Caller.missing(id))
                .version();
        Write write = Write.note(text.orElse(requireNonNull(old.text())))
                .madeBy(TRANSFORM)
                .tagged(old.tags().toArray(String[]::new))
                .claiming(null, at.orElse(null))
                .superseding(old.id());
        Instant expiresAt = setsExpiry ? expiry.orElse(null) : old.expiresAt();
        Map<String, JsonNode> oldMetadata = requireNonNullElse(old.metadata(), Map.of());
        Remember remember = new Remember(
                memory.subject(),
                null,
                expiresAt == null ? write : write.expiring(expiresAt),
                metadata.orElse(oldMetadata));
        boolean repeated = Objects.equals(write.text(), old.text())
                && remember.metadata().equals(oldMetadata)
                && Objects.equals(expiresAt, old.expiresAt())
                && at.stream().allMatch(time -> time.equals(old.claimedAt()));
        return new Mem0Memory(id, memory.createdAt(), repeated ? old : ledger.call(remember)).json();
    }

    ObjectNode delete(String id, Mem0Options options) {
        // Earlier versions never come back, and an erasure always takes them.
        boolean linked = options.flag("delete_linked", false);
        options.refuseTheRest();
        MemoryVersions memory = ledger.find(id);
        Match match = Match.of(memory);
        ObjectNode reply = Json.STRICT.createObjectNode();
        if (mayErase()) {
            erase(match.ids());
            reply.put("message", "Memory erased.");
        } else if (match.stands()) {
            retract(memory.subject(), List.of(match));
            reply.put("message", "Memory retracted.");
        } else {
            throw Mem0Caller.missing(id);
        }
        return linked ? reply.put("cascade_count", match.ids().size() - 1) : reply;
    }

    ObjectNode deleteAll(Mem0Options options) {
        List<MemoryFilter> parts = new ArrayList<>();
        for (Entity entity : Entity.values()) {
            options.take(entity.field()).ifPresent(id -> parts.add(FilterReader.read(entity.field(), id)));
        }
        for (String name : List.of("filters", "metadata")) {
            options.text(name)
                    .map(text -> printed(name, text))
                    .ifPresent(json -> parts.add(
                            name.equals("filters") ? FilterReader.read(json) : FilterReader.read(name, json)));
        }
        options.refuseTheRest();
        return deleteAll(new MemoryFilter.AllOf(parts));
    }

    ObjectNode deleteAll(MemoryFilter filter) {
        boolean erases = mayErase();
        List<String> subjects = ledger.subjectsOf(filter);
        if (erases
                && filter.parts()
                        .allMatch(part -> part instanceof MemoryFilter.HasId has && has.entity() == Entity.USER)) {
            subjects.forEach(this::eraseSubject);
        } else {
            deleteMatches(subjects, filter, erases);
        }
        return Json.STRICT
                .createObjectNode()
                .put("message", erases ? "Memories erased." : "Memories retracted.")
                .put("event_id", Mem0Adds.DONE);
    }

    private void deleteMatches(List<String> subjects, MemoryFilter filter, boolean erases) {
        if (subjects.stream().anyMatch(ledger.finder()::awaitsMemories)) {
            throw RefusalCode.UNAVAILABLE.because(
                    "the model is still making memories of earlier messages, which would outlast this call; send it again shortly");
        }
        Map<String, List<Match>> matches = new LinkedHashMap<>();
        subjects.forEach(subject -> matches.put(subject, ledger.select(subject, filter::matches, Match::of)));
        List<Match> all = matches.values().stream().flatMap(List::stream).toList();
        if (!erases) {
            refuseTrusted(all);
            matches.forEach(this::retract);
        } else if (!all.isEmpty()) {
            erase(all.stream().flatMap(match -> match.ids().stream()).distinct().toList());
        }
    }

    private boolean mayErase() {
        return ledger.key().permissions().contains(Permission.ERASE);
    }

    /** The ledger's refusal would be a 403, which the clients take for a bad key, and would come after other users' turns. */
    private static void refuseTrusted(List<Match> matches) {
        matches.stream()
                .filter(match -> match.stands() && match.trust() != Trust.UNVERIFIED)
                .findFirst()
                .ifPresent(match -> {
                    throw RefusalCode.CONFLICT.because("the memory '" + match.latest() + "' is "
                            + match.trust().wire()
                            + ", so only a key that may erase can delete it; nothing was deleted");
                });
    }

    /** A withheld memory can go only together with one that is not. */
    private void retract(String subject, List<Match> matches) {
        refuseTrusted(matches);
        List<String> ids = matches.stream()
                .filter(Match::stands)
                .sorted(Comparator.comparing(Match::status).reversed())
                .map(Match::latest)
                .toList();
        if (!ids.isEmpty()) {
            ledger.call(new Forget(subject, null, ids.get(0), ids.subList(1, ids.size())));
        }
    }

    /** A message goes too once nothing else is remembered of it, or the words would still be there. */
    private void erase(List<String> ids) {
        List<String> reached = ledger.call(new Erase(new Items(ids, List.of()), null, REASON, true, false))
                .erased()
                .memories();
        ledger.call(new Erase(new Items(ids, ledger.finder().messagesOnlyOf(reached)), null, REASON, false, false));
    }

    private void eraseSubject(String subject) {
        try {
            ledger.call(new Erase(Items.NONE, subject, REASON, false, false));
        } catch (LedgerException refusal) {
            if (refusal.code() != RefusalCode.NOT_FOUND) {
                throw refusal;
            }
        }
    }

    private static JsonNode printed(String name, String text) {
        try {
            return PRINTED.readTree(text);
        } catch (JacksonException e) {
            throw new LedgerException(RefusalCode.INVALID_REQUEST, name + " must be a JSON object", e);
        }
    }
}
