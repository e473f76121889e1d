package io.memoryledger.api.proof;

import io.memoryledger.api.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.JsonNode;

/**
 * Checks an audit export with no server, holding one event at a time. The export is JSON Lines:
 * each event, then {@code {"checkpoint": ...}}.
 */
public final class ExportVerifier {
    private static final String CHECKPOINT = "checkpoint";

    private final VerifierKey key;
    private final @Nullable EarlierCheckpoint earlier;
    private final EventChain chain = new EventChain();
    private long texts;
    private long line;

    private ExportVerifier(VerifierKey key, @Nullable SignedNote earlier) {
        this.key = key;
        this.earlier = earlier == null
                ? null
                : new EarlierCheckpoint(about("The earlier checkpoint", () -> Checkpoint.verify(earlier, key)));
    }

    /**
     * Reads the stream to its end, and leaves it open.
     *
     * @param earlier a checkpoint kept from before, which the export must extend; without one, a
     *     history rewritten by the holder of the signing key cannot be told from the true one
     * @throws VerificationException at the first fault
     */
    public static VerifiedExport verify(InputStream export, VerifierKey key, @Nullable SignedNote earlier)
            throws IOException {
        ExportVerifier verifier = new ExportVerifier(key, earlier);
        try (JsonParser parser = ExportJson.NEXT_VALUE.createParser(export)) {
            return verifier.read(parser);
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
    }

    private VerifiedExport read(JsonParser parser) {
        for (JsonNode value = next(parser); value != null; value = next(parser)) {
            if (value.has(CHECKPOINT) && !value.has("leaf")) {
                VerifiedExport verified = finish(value);
                if (next(parser) != null) {
                    throw new VerificationException("Line " + line + " comes after the checkpoint");
                }
                return verified;
            }
            add(value);
        }
        throw new VerificationException(
                "The export ends after " + chain.size() + " events with no checkpoint: it was cut short");
    }

    private @Nullable JsonNode next(JsonParser parser) {
        boolean started = false;
        try {
            if (parser.nextToken() == null) {
                return null;
            }
            started = true;
            line = parser.currentTokenLocation().getLineNr();
            return ExportJson.NEXT_VALUE.readValue(parser);
        } catch (JacksonIOException e) {
            throw e;
        } catch (JacksonException e) {
            throw VerificationException.atEvent(
                    chain.size(),
                    started ? line : parser.currentLocation().getLineNr(),
                    "the line is not valid JSON: " + Json.causeOf(e));
        }
    }

    private void add(JsonNode value) {
        ExportedEvent event;
        try {
            event = ExportedEvent.of(value);
        } catch (VerificationException e) {
            throw VerificationException.atEvent(chain.size(), line, String.valueOf(e.getMessage()));
        }
        chain.add(event, line);
        if (earlier != null) {
            earlier.afterAdding(event, chain);
        }
        texts += event.hasText() ? 1 : 0;
    }

    private VerifiedExport finish(JsonNode value) {
        String what = "The checkpoint on line " + line;
        ExportJson.requireOnly(Set.of(CHECKPOINT), value, what);
        String note = ExportJson.string(value, CHECKPOINT, what);
        Checkpoint checkpoint = about(what, () -> Checkpoint.verify(note, key));
        chain.checkAgainst(checkpoint);
        if (earlier != null) {
            earlier.checkExtendedBy(checkpoint);
        }
        return new VerifiedExport(Origin.parse(checkpoint.origin()).tenant(), checkpoint, texts);
    }

    private static Checkpoint about(String what, Supplier<Checkpoint> check) {
        try {
            return check.get();
        } catch (VerificationException e) {
            throw new VerificationException(what + " does not verify. " + e.getMessage());
        }
    }
}
