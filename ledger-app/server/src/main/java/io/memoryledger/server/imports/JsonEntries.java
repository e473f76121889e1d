package io.memoryledger.server.imports;

import io.memoryledger.api.Json;
import java.io.IOException;
import java.io.Reader;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.json.JsonMapper;

/** Finds the entries in JSON: one to a line, in an array, or in a wrapping object's arrays. */
final class JsonEntries {
    private static final Set<String> LISTS = Set.of("results", "memories", "entities", "relations");
    private static final JsonMapper JSON = new JsonMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(2 * NoteSink.MAX_TEXT_BYTES)
                    .maxNestingDepth(64)
                    .build())
            .build());

    private final JsonParser parser;
    private final NoteSink sink;
    // The line of the open top-level value, if it looks like a line of JSON Lines; otherwise 0.
    private long recordLine;

    private JsonEntries(JsonParser parser, NoteSink sink) {
        this.parser = parser;
        this.sink = sink;
    }

    static void read(Reader text, NoteSink sink) throws IOException {
        try (JsonParser parser = JSON.createParser(text)) {
            new JsonEntries(parser, sink).readAll();
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
    }

    private void readAll() {
        try {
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
            throw new ImportException(line, cause(e));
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
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw new ImportException(start, "an entry is not a JSON object");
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
            } else if (mayWrap && name.equals("results") && value == JsonToken.START_OBJECT) {
                wrapper = true;
                recordLine = 0;
                readObject(name, false);
            } else {
                entry.readField(name, parser);
            }
        }
        if (!wrapper || entry.hasContent()) {
            JsonNotes.convert(entry, list, sink);
        } else if (entry.has("next") || entry.has("previous")) {
            sink.warn(start, "this is one page of several (see its 'next' and 'previous'). Import the others too");
        }
    }

    private long line() {
        return parser.currentTokenLocation().getLineNr();
    }

    private static String cause(JacksonException e) {
        String message = Json.causeOf(e);
        if (e instanceof StreamConstraintsException) {
            return message.startsWith("String value")
                    ? NoteSink.TEXT_TOO_LONG
                    : message.replaceFirst(", from `.*", ")");
        }
        return e instanceof UnexpectedEndOfInputException
                ? "it is not valid JSON: the file ends in the middle of a value"
                : "it is not valid JSON: " + message.replaceFirst(" \\([^()]*\\[Source.*", "");
    }
}
