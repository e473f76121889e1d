package io.memoryledger.core.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.TextComparison;
import io.memoryledger.core.input.Limits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which fields each kind of write takes. */
final class WriteValidator {
    private WriteValidator() {}

    static void checkAll(List<Write> writes, String field, Limits limits) {
        if (writes.isEmpty()) {
            throw RefusalCode.INVALID_REQUEST.because(field + " is empty");
        }
        for (int i = 0; i < writes.size(); i++) {
            check(writes.get(i), field + "[" + i + "].", limits);
        }
    }

    static void check(Write write, String prefix, Limits limits) {
        boolean fact = write.kind() == Kind.FACT;
        Map<String, Boolean> given = new LinkedHashMap<>();
        given.put("text", write.text() != null);
        given.put("key", write.key() != null);
        given.put("value", write.value() != null);
        given.put("source", write.source() != null);
        given.put("parents", !write.parents().isEmpty());
        given.put("tags", !write.tags().isEmpty());
        given.put("transform", write.transform() != null);
        given.put("claimedOrigin", write.claimedOrigin() != null);
        given.put("claimedAt", write.claimedAt() != null);
        Set<String> required = fact
                ? Set.of("source", "key", "value")
                : write.kind() == Kind.QUOTE ? Set.of("source", "text") : Set.of("text");
        given.forEach((field, present) -> {
            // Nothing that a model worded may be stored with a fact or a quote.
            boolean optional = write.kind().modelWorded() && !field.equals("key") && !field.equals("value");
            if (required.contains(field) ? !present : present && !optional) {
                throw RefusalCode.INVALID_REQUEST.because(prefix
                        + field
                        + (present ? " is not taken by a " : " is required for a ")
                        + write.kind().wire());
            }
        });
        if (fact) {
            limits.check(Limit.MEMORY_BYTES, contentOf(write).text().getBytes(UTF_8).length, prefix + "value");
        }
    }

    static Content.OfMemory contentOf(Write write) {
        String text = write.value() == null
                ? requireNonNull(write.text())
                : write.key() + ": " + TextComparison.plain(write.value());
        return new Content.OfMemory(
                text, write.value(), write.tags(), write.claimedOrigin(), write.claimedAt(), null, null, null);
    }
}
