package io.memoryledger.server.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.BlankText;
import io.memoryledger.api.Json;
import io.memoryledger.api.Limit;
import io.memoryledger.api.proof.Sha256;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks, counts and digests the notes of every format on their way out. */
final class NoteSink {
    static final int MAX_TEXT_BYTES = 64 << 10;
    static final int MAX_LABEL = 512;
    static final String TEXT_TOO_LONG = "a text is over the limit of 64 KiB";

    private static final int MAX_USERS = 100_000;

    /** What mem0's open-source {@code get_all} returns unless told otherwise, now and in earlier releases. */
    private static final Set<Long> MEM0_DEFAULT_SIZES = Set.of(20L, 100L);

    private final Consumer<ImportedNote> consumer;
    private final Consumer<ImportedConversation> conversations;
    private final MessageDigest digest;
    private final SortedMap<String, Long> users = new TreeMap<>();
    private final Map<String, Occurrences> warnings = new LinkedHashMap<>();
    private ImportFormat format = ImportFormat.EMPTY;
    private long notes;
    private long skipped;
    private long messages;
    private boolean paged;

    private record Occurrences(long firstLine, long count) {}

    NoteSink(Consumer<ImportedNote> consumer, Consumer<ImportedConversation> conversations) {
        this.conversations = conversations;
        this.consumer = consumer;
        this.digest = Sha256.newDigest();
    }

    void found(ImportFormat found, long line) {
        if (format != ImportFormat.EMPTY && format != found) {
            throw new ImportException(
                    line,
                    "the file began as %s, but goes on as %s. Import them separately"
                            .formatted(format.description(), found.description()));
        }
        format = found;
    }

    void add(ImportedNote note) {
        if (BlankText.is(note.text())) {
            skip();
            return;
        }
        long line = note.line();
        absorb(note.text(), line);
        absorb(Integer.toString(note.tags().size()), line);
        note.tags().forEach(tag -> absorb(label(tag, "a tag", line), line));
        absorb(note.claimedAt(), line);
        absorb(note.claimedOrigin(), line);
        absorb(note.user(), line);
        absorb(note.expiresAt(), line);
        if (!note.metadata().isEmpty()) {
            if (Json.STRICT.writeValueAsBytes(note.metadata()).length > Limit.METADATA_BYTES.byDefault()) {
                throw new ImportException(line, "its metadata is over the limit of 16 KiB");
            }
            absorb(note.metadata(), line);
        }
        if (note.user() != null) {
            users.merge(label(note.user(), "the user", line), 1L, Long::sum);
            if (users.size() > MAX_USERS) {
                throw new ImportException(line, "the file names over " + MAX_USERS + " users. Split it");
            }
        }
        notes++;
        consumer.accept(note);
    }

    void add(ImportedConversation conversation) {
        conversation.parts().forEach(part -> messages += part.size());
        conversations.accept(conversation);
    }

    /** The file says itself whether there is more. */
    void paged() {
        paged = true;
    }

    void skip() {
        skipped++;
    }

    void skip(long line, String warning) {
        skip();
        warn(line, warning);
    }

    /** The warning must be a constant, so that there are few of them and none quotes the file. */
    void warn(long line, String warning) {
        warnings.merge(
                warning, new Occurrences(line, 1), (seen, next) -> new Occurrences(seen.firstLine(), seen.count() + 1));
    }

    ImportSummary summary() {
        List<String> told = new ArrayList<>();
        warnings.forEach((warning, seen) -> {
            String more = seen.count() > 1 ? " and " + (seen.count() - 1) + " more" : "";
            told.add("Line " + seen.firstLine() + more + ": " + warning);
        });
        if (format == ImportFormat.MEM0 && !paged && MEM0_DEFAULT_SIZES.contains(notes + skipped)) {
            told.add("The file has exactly " + (notes + skipped)
                    + " memories, where mem0's get_all stops by default, so it is"
                    + " probably cut short. Export again with a larger top_k, or limit in older releases");
        }
        if (notes == 0 && messages == 0) {
            told.add("The file holds no memories");
        }
        return new ImportSummary(
                format,
                notes,
                messages,
                skipped,
                Collections.unmodifiableSortedMap(users),
                List.copyOf(told),
                HexFormat.of().formatHex(digest.digest()));
    }

    static String label(String value, String what, long line) {
        if (value.length() > MAX_LABEL) {
            throw new ImportException(line, what + " is over " + MAX_LABEL + " characters long");
        }
        return value;
    }

    private void absorb(@Nullable Object field, long line) {
        String value = Objects.toString(field, "");
        for (int i = 0; i < value.length(); ) {
            int c = value.codePointAt(i);
            if (c == 0 || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)) {
                throw new ImportException(line, "it holds " + (c == 0 ? "a NUL" : "a lone surrogate"));
            }
            i += Character.charCount(c);
        }
        byte[] bytes = value.getBytes(UTF_8);
        if (bytes.length > MAX_TEXT_BYTES) {
            throw new ImportException(line, TEXT_TOO_LONG);
        }
        digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
        digest.update(bytes);
    }
}
