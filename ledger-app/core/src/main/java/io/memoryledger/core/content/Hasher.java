package io.memoryledger.core.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import io.memoryledger.api.command.ImportNotes;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.state.Subjects;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;

/** One tenant's keyed hashes. Without the server's secret, a digest in an event confirms no guess at a text. */
public final class Hasher {
    /** Shorter texts are equal by chance too often to count as copies. */
    private static final int SHORTEST_COPY = 40;

    private static final int USUAL_LENGTH = 512;

    private static final Map<Enum<?>, JsonNode> CONSTANTS = new ConcurrentHashMap<>();

    private final Mac mac;

    public Hasher(byte[] serverSecret, String tenant) {
        mac = keyed(keyed(serverSecret).doFinal(tenant.getBytes(UTF_8)));
    }

    /** Shared by a text and its copies. Null for a text too short to have any. */
    public @Nullable Digest fingerprint(String text) {
        String normal = TextComparison.normalise(text);
        return normal.codePointCount(0, normal.length()) < SHORTEST_COPY ? null : ofNormalText(normal);
    }

    /** The same at any length. It is for no event: there it would tell which short texts are equal, even erased ones. */
    public Digest ofText(String text) {
        return ofNormalText(TextComparison.normalise(text));
    }

    private Digest ofNormalText(String normal) {
        return hash("text:" + normal);
    }

    /** Of a fact's value, a source's field or an action's argument. */
    public Digest ofValue(JsonNode value) {
        return digest(value);
    }

    public Digest ofSource(Content.OfSource source) {
        return digest(DigestFields.of(source));
    }

    public Digest ofAction(String name, Map<String, JsonNode> arguments) {
        return digest(name, arguments);
    }

    public Digest ofImportedNote(String subject, String text) {
        return digest(ImportNotes.CHANNEL, subject, text);
    }

    /** What keeps an erased text out of the subject's imports. {@code text} is from {@link #ofText}. */
    public Digest ofErasedNote(String subject, Digest text) {
        return digest("erased", subject, text.toString());
    }

    /** Equal writes with the same {@code retryScope} are one memory. */
    public Digest ofWrite(String retryScope, Write write) {
        return digest(retryScope, DigestFields.of(write));
    }

    public Digest ofExtraction(String key, String subject, String source, int revision, List<Write> writes) {
        return digest(
                key,
                subject,
                Map.of("source", source, "revision", revision),
                writes.stream().map(DigestFields::of).toList());
    }

    /** What events hold in place of a subject's id. It is wider than a digest, as a collision would join two people. */
    public synchronized String pseudonymOf(String id) {
        return Subjects.PSEUDONYM_PREFIX
                + HexFormat.of().formatHex(mac.doFinal(("subject:" + id).getBytes(UTF_8)), 0, 16);
    }

    public Digest ofConversation(String subject, @Nullable String name) {
        return digest("conversation", subject, Stream.ofNullable(name).toList());
    }

    /** Of a message, or of a tool call's id, within one conversation. */
    public Digest inConversation(Digest conversation, List<@Nullable Object> fields) {
        return digest(conversation.toString(), fields);
    }

    /** An AES key of this tenant's for one purpose. No digest gives it away. */
    public synchronized SecretKeySpec cipherKey(String purpose) {
        return new SecretKeySpec(mac.doFinal(("cipher:" + purpose).getBytes(UTF_8)), "AES");
    }

    /** Of a message in a subject's contexts. Every request hashes its whole history, so this builds no JSON. */
    public Digest inContext(String subject, @Nullable String... fields) {
        StringBuilder all = new StringBuilder("context:");
        append(all, subject);
        for (String field : fields) {
            if (field == null) {
                all.append('-');
            } else {
                append(all, field);
            }
        }
        return hash(all.toString());
    }

    /** It covers the incident, so that it does not tell which incidents were about the same thing. */
    public Digest ofSign(String incident, String type, String value) {
        return hash("sign:" + incident + ":" + type + ":" + value);
    }

    /** Secret, so that no text can be written to crowd one place in a table of its words' hashes. Odd, as a rolling hash needs. */
    public long seedOfWords() {
        return hash("seed of words").bits();
    }

    public Digest ofRoots(Roots roots) {
        return digest(DigestFields.of(roots));
    }

    /**
     * Equal for equal JSON, whatever the order of its fields or the spelling of its numbers. Digests are stored, so no
     * part may be a record: a new field would change them all.
     */
    public static String canonical(Object... parts) {
        StringBuilder canonical = new StringBuilder(USUAL_LENGTH).append("json:");
        appendValue(canonical, Arrays.asList(parts));
        return canonical.toString();
    }

    private Digest digest(Object... parts) {
        return hash(canonical(parts));
    }

    private synchronized Digest hash(String input) {
        // The lowest bit is set because 0 means "none" in the state.
        return new Digest(ByteBuffer.wrap(mac.doFinal(input.getBytes(UTF_8))).getLong() | 1);
    }

    /** The same as for the value's JSON. Every write comes here, so what a usual one holds is not serialized first. */
    private static void appendValue(StringBuilder out, @Nullable Object value) {
        if (value instanceof String text) {
            append(out, text);
        } else if (value instanceof Boolean flag) {
            append(out, BooleanNode.valueOf(flag));
        } else if (value instanceof Enum<?> constant) {
            append(out, CONSTANTS.computeIfAbsent(constant, Json.STRICT::valueToTree));
        } else if (value instanceof List<?> list) {
            out.append('[');
            list.forEach(element -> appendValue(out, element));
            out.append(']');
        } else if (value instanceof DigestFields.Named named) {
            out.append('{');
            named.fields().forEach((name, field) -> {
                append(out, name);
                appendValue(out, field);
            });
            out.append('}');
        } else {
            append(out, Json.STRICT.<JsonNode>valueToTree(new Object[] {value}).get(0));
        }
    }

    private static void append(StringBuilder out, JsonNode node) {
        if (node.isObject()) {
            out.append('{');
            node.properties().stream().sorted(Map.Entry.comparingByKey()).forEach(field -> {
                append(out, field.getKey());
                append(out, field.getValue());
            });
            out.append('}');
        } else if (node.isArray()) {
            out.append('[');
            node.forEach(element -> append(out, element));
            out.append(']');
        } else if (node.isString()) {
            append(out, node.stringValue());
        } else {
            out.append('#')
                    .append(node.isNumber() ? node.decimalValue().stripTrailingZeros() : node)
                    .append(';');
        }
    }

    private static void append(StringBuilder out, String text) {
        out.append('"').append(text.length()).append(':').append(text);
    }

    private static Mac keyed(byte[] key) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
            return mac;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has HmacSHA256", e);
        }
    }
}
