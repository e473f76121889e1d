package io.memoryledger.engine.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.command.Erase;
import io.memoryledger.api.model.Items;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.Maintenance;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.node.TestNode;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class ErasedWordsTest extends RecallTestBase {
    private static final String SECRET = "zqxjkvw";

    private String kept;
    private String secret;

    @Test
    void theyLeaveTheIndexFilesOfARunningNode() {
        saveAnIndex(withEndpoint());
        start(withEndpoint());

        erase(secret);

        awaitNoSecret();
        assertThat(recall((String) null)).containsExactly(kept);
    }

    @Test
    void theyLeaveThoseOfANodeThatIsStoppedBeforeItHasRemovedThem() {
        saveAnIndex(withWords());
        start(withWords());
        erase(secret);
        recall("bees");

        start(withWords());

        awaitNoSecret();
    }

    @Test
    void theyLeaveThoseOfANodeThatIsIdleWhileAnotherErases() {
        NodeSettings settings = TestDatabase.POSTGRESQL.settings(data);
        saveAnIndex(settings);
        start(settings.withTuning(RETRY_AT_ONCE.withIdleAfter(Duration.ofMillis(200))));
        recall("bees");
        await().until(() -> !indexes().of(tenant()).index().isOpen());

        eraseOnAnotherNode(settings, secret);

        awaitNoSecret();
        assertThat(recall((String) null)).containsExactly(kept);
    }

    @Test
    void aTextThatAnotherNodeErasedIsNotSentToBeEmbedded() {
        NodeSettings settings = TestDatabase.POSTGRESQL.settings(data);
        start(settings);
        secret = write(SECRET);
        for (int n = 0; n < 16; n++) {
            write("Ahead in the backlog " + n);
        }
        CompletableFuture<Void> answer = new CompletableFuture<>();
        endpoint.beforeAnswering = answer::join;
        start(settings.withEmbeddings(endpoint("small")));
        await().until(() -> !endpoint.texts.isEmpty());

        eraseOnAnotherNode(settings, secret);
        answer.complete(null);

        awaitIndex();
        assertThat(endpoint.texts).hasSize(16).doesNotContain(SECRET);
        assertThat(storedVectors()).isEqualTo(16);
    }

    @Test
    void aRebuildLeavesOutWhatAnotherNodeErasesMeanwhile() {
        NodeSettings settings = TestDatabase.POSTGRESQL.settings(data);
        saveAnIndex(settings);
        AtomicBoolean erased = new AtomicBoolean();

        // The first half of the way is the replay, so the state is loaded and the index not begun.
        Maintenance.Rebuilt rebuilt = Maintenance.rebuild(settings, (events, ofEvents) -> {
            if (events >= ofEvents / 2 && !erased.getAndSet(true)) {
                eraseOnAnotherNode(settings, secret);
            }
        });

        assertThat(rebuilt.failures()).isEmpty();
        assertThat(indexBytes()).contains("bee").doesNotContain(SECRET);
    }

    @Test
    void compactingRemovesThemWithoutAStart() {
        saveAnIndex(withWords());
        start(withWords());
        erase(secret);
        stop();

        try (LedgerNode stopped = LedgerNode.openForMaintenance(withWords())) {
            stopped.indexes().compact(stopped.tenants());
        }

        assertThat(indexBytes()).contains("bee").doesNotContain(SECRET);
        start(withWords());
        assertThat(recall((String) null)).containsExactly(kept);
    }

    /** Both memories are in one segment, which therefore outlasts the erasure unless it is rewritten. */
    private void saveAnIndex(NodeSettings settings) {
        start(settings);
        Runnable resume = stallIndex();
        kept = write("Keeps bees");
        secret = write(SECRET);
        resume.run();
        awaitIndex();
        stop();
        assertThat(indexBytes()).contains(SECRET);
    }

    private void eraseOnAnotherNode(NodeSettings first, String memory) {
        try (TestNode other = new TestNode(TestDatabase.besides(first, data.resolve("other")))) {
            other.admin().call(new Erase(Items.ofMemories(memory), null, "asked for", false, false));
        }
    }

    private void awaitNoSecret() {
        await("files may be deleted while they are listed")
                .ignoreException(UncheckedIOException.class)
                .untilAsserted(() -> assertThat(indexBytes()).contains("bee").doesNotContain(SECRET));
    }
}
