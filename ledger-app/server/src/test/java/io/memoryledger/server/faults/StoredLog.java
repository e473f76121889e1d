package io.memoryledger.server.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.event.Leaf;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.ExportVerifier;
import io.memoryledger.api.proof.SignedNote;
import io.memoryledger.api.proof.VerifierKey;
import io.memoryledger.api.query.GetCheckpoint;
import io.memoryledger.api.query.GetVerifierKey;
import io.memoryledger.api.query.ListEvents;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A tenant's whole log, up to its newest checkpoint, as an auditor gets it through the API. */
record StoredLog(List<ListEvents.Entry> entries) {
    /**
     * Reads the log, and verifies it as {@code audit verify} does.
     *
     * @param earlier a checkpoint that it must extend, or null
     */
    static StoredLog verified(Ledger ledger, String earlier) {
        VerifierKey key = VerifierKey.parse(ledger.call(new GetVerifierKey()).strip());
        String checkpoint = ledger.call(new GetCheckpoint());
        long size = Checkpoint.verify(checkpoint, key).size();
        List<ListEvents.Entry> entries = new ArrayList<>();
        ListEvents.EventPage page;
        do {
            page = ledger.call(new ListEvents((long) entries.size(), 1_000));
            page.events().stream().filter(entry -> entry.sequence() < size).forEach(entries::add);
        } while (entries.size() < Math.min(size, page.size()));
        String export = Stream.concat(
                        entries.stream().map(StoredLog::asStored), Stream.of(Map.of("checkpoint", checkpoint)))
                .map(Json.STRICT::writeValueAsString)
                .collect(Collectors.joining("\n"));
        try {
            ExportVerifier.verify(
                    new ByteArrayInputStream(export.getBytes(UTF_8)),
                    key,
                    earlier == null ? null : SignedNote.parse(earlier));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new StoredLog(entries);
    }

    List<RecordedEvent> events() {
        return entries.stream()
                .map(entry ->
                        Leaf.parse(Base64.getDecoder().decode(entry.leaf())).decode())
                .toList();
    }

    /** The feed shows a subject's id, where the leaf has its pseudonym. */
    private static ObjectNode asStored(ListEvents.Entry entry) {
        ObjectNode line = Json.STRICT.valueToTree(entry);
        return line.set(
                "data",
                Json.STRICT.readTree(Base64.getDecoder().decode(entry.leaf())).get("data"));
    }
}
