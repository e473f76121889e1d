package io.memoryledger.core.write;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Substring;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.policy.PolicySchemas;
import io.memoryledger.core.source.Tombstones;
import io.memoryledger.core.state.SourceRevision;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Holds facts and quotes to their sources, and finds the revision that each write derives from. */
final class SourceCheck {
    private final CommandContext context;
    private final WritingSession author;

    /** A batch usually cites one source many times. */
    private final Map<SourceRevision, Content.OfSource> read = new HashMap<>();

    SourceCheck(CommandContext context, WritingSession author) {
        this.context = context;
        this.author = author;
    }

    /** The newest revision of the source that the author has seen. */
    SourceRevision lastSeen(String source) {
        return context.state()
                .source(source)
                .flatMap(known -> known.newestFirst().filter(author::hasSeen).findFirst())
                .orElseThrow(() -> RefusalCode.NOT_SEEN.because("source: this session has not read '" + source + "'"));
    }

    SourceRevision revisionFor(Write write, SourceRevision seen) {
        Tombstones.refuseErased(seen);
        return switch (write.kind()) {
            case FACT -> forFact(requireNonNull(write.key()), requireNonNull(write.value()), seen);
            case QUOTE -> forQuote(requireNonNull(write.text()), seen);
            case NOTE, PROCEDURE -> seen;
        };
    }

    private SourceRevision forFact(String key, JsonNode value, SourceRevision seen) {
        JsonNode schema = context.state().policy().facts().get(key);
        if (schema == null) {
            throw RefusalCode.FACT_NOT_ALLOWED.because("key: the policy lists no fact '" + key + "'");
        }
        if (!PolicySchemas.accepts(schema, value)) {
            throw RefusalCode.FACT_NOT_ALLOWED.because("value does not fit the policy's schema for '" + key + "'");
        }
        SourceRevision newest = seen.source().newest();
        if (!vouchesFor(newest, key, value)) {
            throw RefusalCode.FACT_MISMATCH.because(
                    "value is not the field '" + key + "' of the source's newest revision");
        }
        // A value that only a later revision has must be quarantined with that revision.
        return seen.equals(newest) || vouchesFor(seen, key, value) ? seen : newest;
    }

    private SourceRevision forQuote(String text, SourceRevision seen) {
        Substring quoted = new Substring(text);
        return seen.source()
                .newestFirst()
                .filter(author::hasSeen)
                .filter(revision ->
                        !revision.erased() && quoted.isIn(contentOf(revision).text()))
                .findFirst()
                .orElseThrow(() -> RefusalCode.QUOTE_MISMATCH.because(
                        "text is not a verbatim part of the source as this session read it"));
    }

    private boolean vouchesFor(SourceRevision revision, String key, JsonNode value) {
        JsonNode field = contentOf(revision).fields().get(key);
        return field != null
                && context.hasher().ofValue(field).equals(context.hasher().ofValue(value));
    }

    private Content.OfSource contentOf(SourceRevision revision) {
        return read.computeIfAbsent(
                revision,
                unread -> unread.lost()
                        ? new Content.OfSource("", Map.of())
                        : context.contents().of(unread).orElseThrow());
    }
}
