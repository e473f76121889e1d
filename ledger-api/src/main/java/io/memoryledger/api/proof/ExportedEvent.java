package io.memoryledger.api.proof;

import static io.memoryledger.api.proof.VerificationException.mismatch;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** An export's line that agrees with its own leaf. Its place in the log is still to be checked. */
record ExportedEvent(
        long sequence,
        String tenant,
        Hash hash,
        @Nullable Hash previous,
        @Nullable String restoredFrom,
        boolean hasText) {
    private static final List<String> READABLE = List.of("sequence", "type", "at", "actor", "data");
    private static final Set<String> LINE_FIELDS = Set.of("sequence", "type", "at", "actor", "data", "leaf", "content");

    static ExportedEvent of(JsonNode line) {
        ExportJson.requireOnly(LINE_FIELDS, line, "the line");
        byte[] bytes = StrictBase64.decode(ExportJson.string(line, "leaf", "the line"), "its leaf");
        JsonNode leaf = parseLeaf(bytes);
        for (String field : READABLE) {
            boolean bothAbsent = !leaf.hasNonNull(field) && !line.hasNonNull(field);
            if (!bothAbsent && !ExportJson.same(leaf.path(field), line.path(field))) {
                throw new VerificationException(
                        "'" + field + "' differs from its leaf: " + mismatch(leaf.get(field), line.get(field)));
            }
        }
        JsonNode data = leaf.path("data");
        boolean hasText = line.hasNonNull("content");
        if (hasText) {
            checkContent(line.path("content"), ExportJson.string(data, "commitment", "its data"));
        }
        boolean restored = ExportJson.string(leaf, "type", "its leaf").equals("LedgerRestored");
        return new ExportedEvent(
                leaf.path("sequence").asLong(),
                ExportJson.string(leaf, "tenant", "its leaf"),
                Hash.ofLeaf(bytes),
                leaf.hasNonNull("previous") ? Hash.fromBase64(ExportJson.string(leaf, "previous", "its leaf")) : null,
                restored ? ExportJson.string(data, "previousOrigin", "its data") : null,
                hasText);
    }

    private static JsonNode parseLeaf(byte[] bytes) {
        JsonNode leaf;
        try {
            leaf = ExportJson.ONE_VALUE.readValue(bytes);
        } catch (JacksonException e) {
            throw new VerificationException("its leaf is not valid JSON: " + Json.causeOf(e));
        }
        JsonNode sequence = leaf.path("sequence");
        if (!sequence.isIntegralNumber() || !sequence.canConvertToLong()) {
            throw new VerificationException("its leaf has no whole number 'sequence'");
        }
        return leaf;
    }

    private static void checkContent(JsonNode content, String commitment) {
        ExportJson.requireOnly(Set.of("salt", "text"), content, "its content");
        byte[] salt = StrictBase64.decode(ExportJson.string(content, "salt", "its content"), "its salt");
        String text = ExportJson.string(content, "text", "its content");
        // Otherwise the start of a text could be moved into the salt, under the same commitment.
        if (salt.length != Commitments.SALT_BYTES) {
            throw new VerificationException(
                    "its salt has the wrong length: " + mismatch(Commitments.SALT_BYTES, salt.length));
        }
        // A lone surrogate would be hashed as a question mark.
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw new VerificationException("its text is not valid Unicode");
        }
        String actual = Commitments.of(salt, text);
        if (!actual.equals(commitment)) {
            throw new VerificationException("its text does not match the commitment: " + mismatch(commitment, actual));
        }
    }
}
