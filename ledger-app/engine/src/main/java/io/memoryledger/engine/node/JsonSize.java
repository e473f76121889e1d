package io.memoryledger.engine.node;

import io.memoryledger.api.Json;
import io.memoryledger.api.RefusalCode;
import java.io.Writer;
import tools.jackson.core.exc.StreamConstraintsException;

/** Measures a call or a reply by the characters of its JSON, without keeping them. */
final class JsonSize extends Writer {
    private long characters;

    private JsonSize() {}

    static long of(Object value) {
        JsonSize size = new JsonSize();
        try {
            Json.STRICT.writeValue(size, value);
        } catch (StreamConstraintsException e) {
            throw RefusalCode.TOO_LARGE.because("the call is nested too deeply");
        }
        return size.characters;
    }

    @Override
    public void write(char[] buffer, int offset, int length) {
        characters += length;
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
