package io.memoryledger.projections.recall;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An index in a temporary folder, in which the nth memory is written in second n. */
abstract class IndexTestBase {
    /** What the next memories are captured from, if anything. */
    String message;

    @TempDir
    Path folder;

    RecallIndex index;
    final Set<Integer> withheld = new HashSet<>();
    final Set<Integer> trusted = new HashSet<>();
    private final List<IndexedMemory> memories = new ArrayList<>();
    private int written;

    @BeforeEach
    void open() throws IOException {
        index = RecallIndex.open(folder, indexPosition -> true);
    }

    @AfterEach
    void close() throws IOException {
        index.close();
    }

    static Embedding vector(float... values) {
        return Embedding.of("model", values);
    }

    static int ordinal(String id) {
        return Integer.parseInt(id);
    }

    /** In a session of its own. */
    String write(String text) throws IOException {
        return write(text, null);
    }

    String write(String text, Embedding embedding) throws IOException {
        return write("ana", "session-" + written, "note", List.of(), text, embedding);
    }

    String write(String subject, String session, String kind, List<String> tags, String text, Embedding embedding)
            throws IOException {
        int n = written++;
        String id = String.valueOf(n);
        memories.add(new IndexedMemory(
                n, n, id, subject, false, session, message, kind, tags, Instant.ofEpochSecond(n), false, text));
        index.add(memories.get(n), embedding);
        return id;
    }

    void embed(String id, Embedding embedding) throws IOException {
        index.replace(memories.get(ordinal(id)), embedding);
    }

    /** As the follower does after a review. */
    void widen(String id, Embedding embedding) throws IOException {
        IndexedMemory was = memories.get(ordinal(id));
        index.delete(List.of(id));
        index.add(
                new IndexedMemory(
                        was.ordinal(),
                        was.sequence(),
                        id,
                        was.subject(),
                        true,
                        was.session(),
                        was.message(),
                        was.kind(),
                        was.tags(),
                        was.date(),
                        was.vouched(),
                        was.text()),
                embedding);
    }

    List<String> recall(String text) throws IOException {
        return recall("ana", text, null, 10);
    }

    List<String> recall(String subject, String text, Embedding meaning, int limit) throws IOException {
        index.refresh();
        return index
                .search(new IndexQuery(
                        subject,
                        text,
                        meaning,
                        limit,
                        limit,
                        Instant.EPOCH,
                        false,
                        List.of(),
                        List.of(),
                        null,
                        null,
                        ordinal -> !withheld.contains(ordinal),
                        trusted::contains,
                        null))
                .stream()
                .map(RankedMemory::id)
                .toList();
    }
}
