package io.memoryledger.web.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.core.input.Limits;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Turns a body's bytes into a tree, stopping at the first limit that it passes. */
public final class JsonReader {
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private final Limits limits;
    private final JsonFactory parsers;

    public JsonReader(Limits limits) {
        this.limits = limits;
        this.parsers = JsonFactory.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                // The shared table of names would keep what users wrote, past its erasure.
                .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(limits.of(Limit.JSON_DEPTH))
                        .maxTokenCount(limits.of(Limit.JSON_TOKENS))
                        .maxStringLength(limits.of(Limit.REQUEST_BYTES))
                        .build())
                .build();
    }

    /** Bytes that are empty, or only white space, are a missing node. */
    public JsonNode read(byte[] bytes) {
        CharBuffer text = decode(bytes, "the body");
        int start = text.hasRemaining() && text.get(0) == BYTE_ORDER_MARK ? 1 : 0;
        try (JsonParser parser =
                parsers.createParser(ObjectReadContext.empty(), text.array(), start, text.limit() - start)) {
            return read(parser);
        }
    }

    /** Refuses bytes that are not UTF-8, calling them {@code what}. */
    public static CharBuffer decode(byte[] bytes, String what) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
        } catch (CharacterCodingException e) {
            throw new LedgerException(RefusalCode.INVALID_REQUEST, what + " is not valid UTF-8", e);
        }
    }

    private JsonNode read(JsonParser parser) {
        try {
            return parser.nextToken() == null ? MissingNode.getInstance() : Json.STRICT.readTree(parser);
        } catch (StreamConstraintsException e) {
            limits.check(Limit.JSON_DEPTH, parser.streamReadContext().getNestingDepth(), "the body's nesting");
            limits.check(Limit.JSON_TOKENS, parser.currentTokenCount(), "the body's count of JSON tokens");
            throw new LedgerException(
                    RefusalCode.TOO_LARGE, "a number or a field's name is too long" + place(parser), e);
        } catch (JacksonException | NumberFormatException e) {
            String cause = String.valueOf(e.getMessage()).startsWith("Duplicate")
                    ? Problem.quoted(String.valueOf(parser.currentName())) + " is given twice"
                    : "the body is not valid JSON";
            throw new LedgerException(RefusalCode.INVALID_REQUEST, cause + place(parser), e);
        }
    }

    private static String place(JsonParser parser) {
        TokenStreamLocation at = parser.currentLocation();
        return " (line " + at.getLineNr() + ", column " + at.getColumnNr() + ")";
    }
}
