package io.memoryledger.server.imports;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One note from a file. All of it is the file's word, and unverified.
 *
 * @param text not blank, and at most 64 KiB of UTF-8
 * @param tags distinct and not blank
 * @param claimedAt when the file says that it was written
 * @param claimedOrigin where the file says that it came from
 * @param user whose memory the file says that it is
 * @param expiresAt when it ends, which may have passed
 * @param line where its entry starts, from 1
 */
record ImportedNote(
        String text,
        List<String> tags,
        @Nullable Instant claimedAt,
        @Nullable String claimedOrigin,
        @Nullable String user,
        @Nullable Instant expiresAt,
        Map<String, JsonNode> metadata,
        long line) {
    ImportedNote {
        tags = List.copyOf(tags);
    }

    static ImportedNote plain(String text, List<String> tags, long line) {
        return dated(text, tags, null, line);
    }

    static ImportedNote dated(String text, List<String> tags, @Nullable Instant claimedAt, long line) {
        return new ImportedNote(text, tags, claimedAt, null, null, null, Map.of(), line);
    }
}
