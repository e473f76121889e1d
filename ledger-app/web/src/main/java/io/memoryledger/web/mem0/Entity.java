package io.memoryledger.web.mem0;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.model.Memory;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The ids by which mem0 files a memory. The user is the subject, and each of the others is a tag that names a space. */
public enum Entity {
    USER,
    AGENT,
    APP,
    RUN;

    /** Starts the subject of memories that were added with no user. */
    private static final String NO_USER = "mem0:";

    /** The TypeScript client leaves filters as they were typed, so {@code userId} arrives too. */
    static Optional<Entity> named(String field) {
        return Stream.of(values())
                .filter(entity -> field.equals(entity.field()) || field.equals(entity.word() + "Id"))
                .findFirst();
    }

    static @Nullable String userOf(@Nullable String subject) {
        return subject == null || subject.startsWith(NO_USER) ? null : subject;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String field() {
        return word() + "_id";
    }

    public String tag(String id) {
        return "@" + word() + ":" + id;
    }

    /** The subject of a memory whose first id is this one. */
    String subject(String id) {
        return this == USER ? id : NO_USER + word() + ":" + id;
    }

    @Nullable
    String idIn(Memory memory) {
        if (this == USER) {
            return userOf(memory.subject());
        }
        String prefix = tag("");
        return memory.tags().stream()
                .filter(tag -> tag.startsWith(prefix))
                .map(tag -> tag.substring(prefix.length()))
                .findFirst()
                .orElse(null);
    }

    /** Hosts that number their users pass the number. */
    String read(JsonNode value) {
        String id = value.isString() || value.isIntegralNumber() ? value.asString() : "";
        if (id.isBlank() || id.equals("*")) {
            throw RefusalCode.INVALID_REQUEST.because(field() + " must be one id, which is not blank");
        }
        if (this == USER && id.startsWith(NO_USER)) {
            throw RefusalCode.INVALID_REQUEST.because("user_id cannot start with '" + NO_USER + "'");
        }
        return id;
    }
}
