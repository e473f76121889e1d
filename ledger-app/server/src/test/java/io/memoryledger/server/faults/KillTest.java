package io.memoryledger.server.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.query.GetCheckpoint;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.server.serve.ServerProcess;
import io.memoryledger.web.http.Http;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code kill -9} of a real server under load. {@code faults.kills} says how often. */
class KillTest {
    private static final int KILLS = RunCounts.count("kills", 1);

    @TempDir
    Path folder;

    private ServerProcess server;
    private final AtomicReference<Http> operator = new AtomicReference<>();

    @AfterEach
    void stop() {
        if (server != null) {
            server.kill();
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyAcknowledgedCommandIsThereOnceAndEachIncidentIsWhole(TestDatabase database) {
        List<String> flags = new ArrayList<>(List.of("--embeddings", "off"));
        if (database == TestDatabase.POSTGRESQL) {
            flags.addAll(List.of("--database", TestDatabase.newPostgresDatabase()));
        }
        Random random = new Random(RunCounts.SEED);
        Map<String, String> checkpoints = new LinkedHashMap<>();
        long commands = 0;
        long interrupted = 0;
        start(flags);
        for (int kill = 1; kill <= KILLS; kill++) {
            // The model is slow, so each round has a tenant of its own.
            SentCommands history = new SentCommands(operator.get().ledger().call(new CreateTenant("round-" + kill)));
            killUnderLoad(history, random, flags);

            HistoryCheck.check(history, this::as);
            checkpoints.put(history.tenant().key(), as(history.tenant().key()).call(new GetCheckpoint()));
            commands += history.sent().size();
            interrupted += history.sent().values().stream()
                    .filter(sent -> sent.attempts() > 1)
                    .count();
            RunCounts.report(database + ": " + kill + " kills, " + commands + " commands, " + interrupted
                    + " of them sent again");
        }

        assertThat(interrupted).isPositive();
        checkpoints.forEach((key, checkpoint) -> StoredLog.verified(as(key), checkpoint));
        RunCounts.report(database + ": after the last kill, every round's log extends its checkpoint");
    }

    private void killUnderLoad(SentCommands history, Random random, List<String> flags) {
        try (Workload workload = new Workload(history, List.of(this::as), random.nextLong())) {
            workload.awaitAnswers(10 + random.nextInt(300));
            server.kill();
            start(flags);
            workload.awaitAnswers(10);
        }
    }

    private Ledger as(String key) {
        return operator.get().withKey(key).ledger().withAttempts(1);
    }

    private void start(List<String> flags) {
        server = ServerProcess.start(folder, ServerProcess.QUICK_JVM, flags.toArray(String[]::new));
        operator.set(server.as("operator"));
    }
}
