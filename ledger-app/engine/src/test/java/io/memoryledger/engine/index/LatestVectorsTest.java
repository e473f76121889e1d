package io.memoryledger.engine.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Write;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.NodeTuning;
import io.memoryledger.projections.recall.Embedder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The searches here wait an hour for the model, so one that waits where it should not ends the test. */
@Timeout(120)
class LatestVectorsTest extends RecallTestBase {
    private static final Duration FOR_EVER = Duration.ofHours(1);

    private final SlowModel model = new SlowModel();

    /** Texts about food mean one thing and all others another. It stops at a text with "slow" until it is let go. */
    private static final class SlowModel implements Embedder {
        final CompletableFuture<Void> letGo = new CompletableFuture<>();
        final List<String> memories = new CopyOnWriteArrayList<>();
        volatile boolean broken;

        @Override
        public String model() {
            return "slow";
        }

        @Override
        public List<float[]> embed(List<String> texts) {
            memories.addAll(texts);
            if (broken) {
                throw new IllegalStateException("it is broken");
            }
            if (texts.stream().anyMatch(text -> text.contains("slow"))) {
                letGo.join();
            }
            return embedQueries(texts);
        }

        @Override
        public List<float[]> embedQueries(List<String> texts) {
            return texts.stream()
                    .map(text -> text.matches(".*(vegetarian|diet).*") ? new float[] {1, 0} : new float[] {0, 1})
                    .toList();
        }

        @Override
        public void close() {
            letGo.complete(null);
        }
    }

    private NodeSettings waiting(Duration patience) {
        return withWords()
                .withEmbeddings(EmbeddingSource.of(model))
                .withTuning(NodeTuning.DEFAULT.withIndex(
                        new IndexTimeouts(IndexTimeouts.DEFAULT.stall(), patience, Duration.ZERO)));
    }

    @Test
    void aSearchWaitsForTheVectorOfAWriteAndTheWriteDoesNot() {
        start(waiting(FOR_EVER));
        String vegetarian = write("Is a slow vegetarian");
        await().until(() -> !model.memories.isEmpty());
        write("Drives a van");

        model.letGo.completeOnTimeout(null, 500, TimeUnit.MILLISECONDS);

        assertThat(recall("diet")).containsExactly(vegetarian);
        assertThat(model.memories).containsExactlyInAnyOrder("Is a slow vegetarian", "Drives a van");
    }

    @Test
    void aSearchDoesNotQueueBehindAnotherSubjectsBacklog() {
        start(waiting(FOR_EVER));
        node.admin().call(new WriteMemory(session("bo"), Write.note("Drives a slow van")));
        await().until(() -> !model.memories.isEmpty());

        String vegetarian = write("Is vegetarian");

        assertThat(recall("diet")).containsExactly(vegetarian);
    }

    @Test
    void aSearchWaitsOnlyForTheLatestOfItsSubjectsBacklog() {
        start(waiting(FOR_EVER));
        write("Drives a slow van");
        await().until(() -> !model.memories.isEmpty());
        String session = session("ana");
        for (int i = 0; i < LatestVectors.MEMORIES; i++) {
            node.admin().call(new WriteMemory(session, Write.note("Imported note " + i)));
        }

        String vegetarian = write("Is vegetarian");

        assertThat(recall("diet")).containsExactly(vegetarian);
        assertThat(recall("diet")).containsExactly(vegetarian);
        assertThat(indexes().backlog(tenant())).as("the van and the first note").isEqualTo(2);
    }

    @Test
    void aSearchGivesUpOnAModelThatHangsAndTheNextDoesNotStartMoreWork() {
        start(waiting(Duration.ofSeconds(3)));
        String slow = write("Is a slow vegetarian");
        await().until(() -> !model.memories.isEmpty());

        assertThat(recall("vegetarian")).containsExactly(slow);
        write("Is on a diet");
        recall("vegetarian");

        assertThat(model.memories).containsExactly("Is a slow vegetarian");
        model.letGo.complete(null);
        awaitIndex();
        assertThat(recall("diet")).hasSize(2);
    }

    @Test
    void aSearchDoesNotWaitForAModelThatFails() {
        model.broken = true;
        start(waiting(FOR_EVER));
        String vegetarian = write("Is a slow vegetarian");
        await().until(indexes()::embedderFails);

        model.broken = false;

        assertThat(recall("vegetarian")).containsExactly(vegetarian);
    }
}
