package io.memoryledger.engine.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Write;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.NodeTuning;
import io.memoryledger.engine.node.Tenant;
import io.memoryledger.engine.node.TestNode;
import io.memoryledger.projections.recall.Prefixes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;

/** A node in a temporary folder, with one subject's calls in short. */
abstract class RecallTestBase {
    static final NodeTuning RETRY_AT_ONCE = NodeTuning.DEFAULT.withIndex(
            new IndexTimeouts(IndexTimeouts.DEFAULT.stall(), IndexTimeouts.DEFAULT.catchUp(), Duration.ZERO));

    @TempDir
    Path data;

    @AutoClose
    final ScriptedEndpoint endpoint = new ScriptedEndpoint();

    TestNode node;

    @AfterEach
    void stop() {
        if (node != null) {
            node.close();
        }
    }

    void start(NodeSettings settings) {
        stop();
        node = new TestNode(settings);
    }

    NodeSettings withWords() {
        return NodeSettings.in(data);
    }

    NodeSettings withEndpoint() {
        return withWords().withEmbeddings(endpoint("small"));
    }

    EmbeddingSource endpoint(String model) {
        return EmbeddingSource.endpoint(endpoint.url("/v1"), model, null, Prefixes.UNSET);
    }

    Runnable stallIndex() {
        return IndexControl.stall(node.node(), "default");
    }

    void awaitIndex() {
        IndexControl.awaitDone(node.node(), "default");
    }

    RecallIndexes indexes() {
        return node.node().indexes();
    }

    Tenant tenant() {
        return node.node().tenant("default");
    }

    double gauge(String name) {
        return node.settings().meters().get(name).gauge().value();
    }

    String session(String subject) {
        return node.admin().call(OpenSession.of(subject)).id();
    }

    String write(String text) {
        return node.admin()
                .call(new WriteMemory(session("ana"), Write.note(text)))
                .id();
    }

    List<String> recall(String query) {
        return recall(Recall.of(session("ana"), query));
    }

    List<String> recall(Recall recall) {
        return node.admin().call(recall).memories().stream().map(Memory::id).toList();
    }

    void erase(String memory) {
        node.admin().call(new Erase(Items.ofMemories(memory), null, "asked for", false, false));
    }

    int storedVectors() {
        return node.node().database().sql().queryForObject("SELECT COUNT(*) FROM vectors", Integer.class);
    }

    List<Path> indexFiles() throws IOException {
        try (Stream<Path> files = Files.walk(data.resolve("index"))) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    String indexBytes() {
        try {
            StringBuilder all = new StringBuilder();
            for (Path file : indexFiles()) {
                all.append(Files.readString(file, ISO_8859_1));
            }
            return all.toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
