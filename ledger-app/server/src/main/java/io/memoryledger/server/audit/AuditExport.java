package io.memoryledger.server.audit;

import io.memoryledger.api.Json;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.VerifierKey;
import io.memoryledger.api.query.GetCheckpoint;
import io.memoryledger.api.query.GetVerifierKey;
import io.memoryledger.api.query.ListEventContents;
import io.memoryledger.api.query.ListEventContents.EventContent;
import io.memoryledger.api.query.ListEvents;
import io.memoryledger.server.cli.Terminal;
import java.io.IOException;
import java.io.Writer;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** Writes a tenant's events as JSON Lines, and last the checkpoint that covers exactly those. */
public final class AuditExport {
    private static final int PAGE = 1_000;

    private final Ledger ledger;
    private final boolean withText;

    public AuditExport(Ledger ledger, boolean withText) {
        this.ledger = ledger;
        this.withText = withText;
    }

    /** The checkpoint is taken first, so whatever is written meanwhile is left out. It checks no event. */
    public Checkpoint writeTo(Writer lines) throws IOException {
        String note = ledger.call(new GetCheckpoint());
        Checkpoint checkpoint = Checkpoint.verify(
                note, VerifierKey.parse(ledger.call(new GetVerifierKey()).strip()));
        for (long from = 0; from < checkpoint.size(); ) {
            List<ListEvents.Entry> events = page(from, checkpoint);
            Map<Long, EventContent> contents = withText ? contents(from, from + events.size()) : Map.of();
            for (ListEvents.Entry event : events) {
                ObjectNode line = Json.STRICT.valueToTree(event);
                // A verifier compares the data with the leaf, so it is given as stored and not upcast.
                line.set(
                        "data",
                        Json.STRICT
                                .readTree(Base64.getDecoder().decode(event.leaf()))
                                .get("data"));
                EventContent content = contents.get(event.sequence());
                if (content != null) {
                    line.putObject("content").put("salt", content.salt()).put("text", content.text());
                }
                write(lines, line);
            }
            from += events.size();
        }
        write(lines, Map.of("checkpoint", note));
        return checkpoint;
    }

    private List<ListEvents.Entry> page(long from, Checkpoint checkpoint) throws IOException {
        ListEvents.EventPage page;
        try {
            page = ledger.call(new ListEvents(from, PAGE));
        } catch (LedgerException e) {
            if (e.code() != RefusalCode.TOO_LARGE) {
                throw e;
            }
            // This server's pages are limited to fewer.
            page = ledger.call(new ListEvents(from, null));
        }
        if (page.events().isEmpty() || !page.origin().equals(checkpoint.origin())) {
            throw new IOException("the log was restored or cut back during the export; export it again");
        }
        return page.events().stream().limit(checkpoint.size() - from).toList();
    }

    private Map<Long, EventContent> contents(long from, long to) {
        Map<Long, EventContent> contents = new HashMap<>();
        for (long next = from; next < to; ) {
            ListEventContents.ContentPage page = ledger.call(new ListEventContents(next, to));
            page.contents().forEach(content -> contents.put(content.sequence(), content));
            next = page.next();
        }
        return contents;
    }

    private static void write(Writer lines, Object value) throws IOException {
        lines.write(Terminal.line(Json.STRICT.writeValueAsString(value)) + "\n");
    }
}
