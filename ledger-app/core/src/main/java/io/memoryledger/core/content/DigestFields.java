package io.memoryledger.core.content;

import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Write;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The fields by which a retried write, an unchanged source and a repeated incident are known. Nulls are left out, so a
 * new field must be put as null while it is unused, even a list or a flag. Otherwise no stored digest would match again.
 */
final class DigestFields {
    /** Is hashed as a JSON object with these fields. */
    record Named(SortedMap<String, Object> fields) {
        private void put(String name, @Nullable Object value) {
            if (value != null) {
                fields.put(name, value);
            }
        }
    }

    private DigestFields() {}

    static Named of(Write write) {
        Named fields = new Named(new TreeMap<>());
        fields.put("kind", write.kind());
        fields.put("text", write.text());
        fields.put("source", write.source());
        fields.put("key", write.key());
        fields.put("value", write.value());
        fields.put("parents", write.parents());
        fields.put("tags", write.tags());
        fields.put("transform", write.transform());
        fields.put("supersedes", write.supersedes());
        fields.put("expiresAt", write.expiresAt());
        fields.put("share", write.share());
        fields.put("claimedOrigin", write.claimedOrigin());
        fields.put("claimedAt", write.claimedAt());
        return fields;
    }

    static Named of(Content.OfSource source) {
        Named fields = new Named(new TreeMap<>());
        fields.put("text", source.text());
        fields.put("fields", source.fields());
        fields.put("origin", source.origin());
        return fields;
    }

    static Named of(Roots roots) {
        Named fields = new Named(new TreeMap<>());
        fields.put("memories", roots.memories());
        fields.put("sources", roots.sources());
        fields.put("fromRevision", roots.fromRevision());
        fields.put("sessions", roots.sessions());
        fields.put("writer", roots.writer());
        fields.put("subject", roots.subject());
        fields.put("channel", roots.channel());
        fields.put("transform", roots.transform());
        fields.put("from", roots.from());
        fields.put("to", roots.to());
        return fields;
    }
}
