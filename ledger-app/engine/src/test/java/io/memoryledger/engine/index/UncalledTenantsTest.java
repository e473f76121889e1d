package io.memoryledger.engine.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.engine.node.NodeTuning;
import io.memoryledger.engine.node.Notes;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UncalledTenantsTest extends RecallTestBase {
    @Test
    void aStartLoadsOnlyTheTenantsWithWorkLeftAndLetsThemGoAgain() {
        start(withEndpoint());
        List<IssuedKey> finished = Stream.generate(node::newTenant).limit(3).toList();
        for (IssuedKey key : finished) {
            new Notes(node.as(key.key())).write("Drives a van");
            IndexControl.awaitDone(node.node(), key.id());
            await().until(() ->
                    !indexes().of(node.node().tenant(key.id())).index().mayHoldErasedText());
        }
        node.newTenant();
        endpoint.status = 503;
        IssuedKey last = node.newTenant();
        new Notes(node.as(last.key())).write("Is vegetarian");
        stop();
        endpoint.status = 200;

        start(withEndpoint());

        await().until(() -> storedVectors() == 4 && gauge("ledger.tenants.loaded") == 0);
        assertThat(node.node().tenants().stream()
                        .limit(5)
                        .map(tenant -> indexes().of(tenant).known().size()))
                .as("the sizes of those that were loaded")
                .containsOnly(0L);
        assertThat(new Notes(node.as(finished.get(0).key())).recalled()).containsExactly("Drives a van");
        await().until(() -> gauge("ledger.tenants.loaded") == 1);
    }

    @Test
    void anErasureThatTheIndexMissedIsFinishedWithNoCall() {
        start(withWords());
        Runnable resume = stallIndex();
        write("Keeps bees");
        String secret = write("zqxjkvw");
        resume.run();
        awaitIndex();
        start(withWords());
        resume = stallIndex();
        erase(secret);
        indexes().of(tenant()).index().stopFollowing();
        resume.run();
        stop();
        assertThat(indexBytes()).contains("zqxjkvw");

        start(withWords());

        await().ignoreExceptions().until(() -> !indexBytes().contains("zqxjkvw") && !tenant().loaded());
        assertThat(indexBytes()).contains("bee");
    }

    @Test
    void aBacklogIsFinishedAfterItsTenantHasLeftMemory() {
        endpoint.status = 503;
        start(withEndpoint().withTuning(RETRY_AT_ONCE));
        write("Is vegetarian");
        await().until(indexes()::embedderFails);
        tenant().evict();

        endpoint.status = 200;

        await().until(() -> storedVectors() == 1 && !tenant().loaded());
    }

    @Test
    void theLeastRecentlyUsedLeaveMemoryWhenTheStatesAreTooLargeTogether() {
        start(withWords());
        write("Keeps bees");
        long bytes = tenant().read(view -> view.state().heapBytes());
        start(withWords().withTuning(NodeTuning.DEFAULT.withLoadedBytes(bytes * 5 / 2)));

        List<IssuedKey> keys = Stream.generate(node::newTenant).limit(5).toList();
        keys.forEach(key -> new Notes(node.as(key.key())).write("Drives a van"));

        await().until(() -> gauge("ledger.tenants.loaded") <= 2);
        assertThat(keys).allSatisfy(key -> assertThat(new Notes(node.as(key.key())).recalled())
                .containsExactly("Drives a van"));
    }
}
