package io.memoryledger.server.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.command.OpenSession;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.node.TestNode;
import io.memoryledger.server.serve.ServerProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongPredicate;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code kill -9} while a first start makes the tables, the secrets and the keys. {@code faults.starts} says how often. */
class KilledStartTest {
    private static final int STARTS = RunCounts.count("starts", 1);

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void theNextStartFinishesTheWork(TestDatabase database) {
        // The first is killed around its last commit, which also measures how long the work takes here.
        NodeSettings first = database.settings(folder.resolve("0"));
        long work = killAndStartAgain(first, nanos -> Files.exists(first.keys().resolve("admin.key")));
        Random random = new Random(RunCounts.SEED);
        for (int start = 1; start < STARTS; start++) {
            long moment = random.nextLong(work + work / 5);
            killAndStartAgain(database.settings(folder.resolve(String.valueOf(start))), nanos -> nanos >= moment);
        }
        RunCounts.report(database + ": " + STARTS + " first starts were killed, and the next finished each");
    }

    /** {@code due} takes the time since the data folder appeared. Returns that time, at the kill. */
    private long killAndStartAgain(NodeSettings settings, LongPredicate due) {
        List<String> flags = new ArrayList<>(
                List.of("--embeddings", "off", "--data", settings.data().toString()));
        if (!settings.database().exclusive()) {
            flags.addAll(List.of("--database", settings.database().url()));
        }
        ServerProcess server = ServerProcess.launch(folder, ServerProcess.QUICK_JVM, flags.toArray(String[]::new));
        long killedAfter;
        try {
            var closely = await().pollInterval(Duration.ofMillis(2)).atMost(SentCommands.TIMEOUT);
            closely.until(() -> Files.exists(settings.data()));
            long began = System.nanoTime();
            closely.until(() -> due.test(System.nanoTime() - began));
            killedAfter = System.nanoTime() - began;
            assertThat(server.process().isAlive()).as(server.log()).isTrue();
        } finally {
            server.kill();
        }

        try (TestNode node = new TestNode(settings)) {
            node.as(node.key("agent")).call(OpenSession.of(null));
            assertThat(StoredLog.verified(node.admin(), null).entries())
                    .filteredOn(event -> event.type().equals("KeyCreated"))
                    .as("the admin's, the agent's and the app's")
                    .hasSize(3);
        }
        return killedAfter;
    }
}
