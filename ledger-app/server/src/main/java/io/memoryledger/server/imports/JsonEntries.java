package io.memoryledger.server.imports;

import io.memoryledger.api.Json;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** Finds the entries in JSON: one to a line, in an array, or in a wrapping object's arrays. */
final class JsonEntries {
    private static final Set<String> LISTS = Set.of("results", "memories", "entities", "relations", "conversations");
    private static final JsonMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(2 * EntryLimit.MOST_CHARACTERS)
                            .maxNestingDepth(64)
                            .build())
                    .build())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final JsonParser parser;
    private final EntryLimit limit;
    private final NoteSink sink;

    /** For JSON inside a string, the file's line with that string; otherwise 0. */
    private final long quotedAt;

    // The line of the open top-level value, if it looks like a line of JSON Lines; otherwise 0.
    private long recordLine;

    private JsonEntries(Reader text, NoteSink sink, long quotedAt) {
        this.limit = new EntryLimit(text);
        this.parser = JSON.createParser(limit);
        this.sink = sink;
        this.quotedAt = quotedAt;
    }

    static void read(Reader text, NoteSink sink) throws IOException {
        try {
            new JsonEntries(text, sink, 0).readAll();
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
    }

    private void readAll() {
        try (parser) {
            boolean afterOneLiner = false;
            while (parser.nextToken() != null) {
                long start = line();
                recordLine = afterOneLiner ? start : 0;
                if (parser.currentToken() == JsonToken.START_ARRAY) {
                    readList("");
                } else {
                    readObject("", true);
                }
                afterOneLiner = line() == start;
                recordLine = 0;
            }
        } catch (JacksonIOException e) {
            throw e;
        } catch (JacksonException e) {
            // The parser notices a line that was cut short only on a later one.
            long line = recordLine > 0 ? recordLine : parser.currentLocation().getLineNr();
            throw new ImportException(quotedAt > 0 ? quotedAt : line, cause(e));
        }
    }

    private void readList(String name) {
        recordLine = 0;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            readObject(name, false);
        }
    }

    private void readObject(String list, boolean topLevel) {
        long start = line();
        limit.startEntry(start);
        if (holdsJson()) {
            new JsonEntries(new StringReader(parser.getString()), sink, start).readAll();
            return;
        }
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw new ImportException(start, "an entry is not a JSON object, so it is in " + ImportFormat.NONE_OF_THEM);
        }
        JsonEntry entry = new JsonEntry(start);
        boolean wrapper = false;
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            if (topLevel && !wrapper && line() == start) {
                recordLine = start;
            }
            JsonToken value = parser.nextToken();
            boolean mayWrap = LISTS.contains(name) && !entry.hasContent();
            if (mayWrap && value == JsonToken.START_ARRAY) {
                wrapper = true;
                readList(name);
            } else if (mayWrap && name.equals("results") && (value == JsonToken.START_OBJECT || holdsJson())) {
                wrapper = true;
                recordLine = 0;
                readObject(name, false);
            } else {
                entry.put(name, JSON.readTree(parser));
            }
        }
        if (!wrapper || entry.hasContent()) {
            new JsonNotes(entry, sink).convert(list);
        } else if (entry.has("next") || entry.has("previous")) {
            sink.warn(start, "this is one page of several (see its 'next' and 'previous'). Import the others too");
        }
        if (wrapper && entry.mentions("next")) {
            sink.paged();
        }
    }

    /** A program that encodes its JSON twice writes it as a string. */
    private boolean holdsJson() {
        return parser.hasToken(JsonToken.VALUE_STRING) && parser.getString().matches("(?s)\\s*+[\\[{\"].*");
    }

    private long line() {
        return quotedAt > 0 ? quotedAt : parser.currentTokenLocation().getLineNr();
    }

    private static String cause(JacksonException e) {
        String message = Json.causeOf(e);
        if (e instanceof StreamConstraintsException) {
            return message.replaceFirst(", from `.*", ")");
        }
        return e instanceof UnexpectedEndOfInputException
                ? "it is not valid JSON: the file ends in the middle of a value"
                : "it is not valid JSON: " + message.replaceFirst(" \\([^()]*\\[Source.*", "");
    }
}
