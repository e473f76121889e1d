package io.memoryledger.server.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.node.TestNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Restarts PostgreSQL under two busy nodes, by turns as a crash and cleanly. {@code faults.restarts} says how often. */
class PostgresRestartTest {
    private static final int RESTARTS = RunCounts.count("restarts", 2);

    @Test
    void bothNodesRecoverByThemselvesAndLoseNothing(@TempDir Path folder) throws IOException {
        try (OwnCluster cluster = new OwnCluster();
                TestNode first =
                        new TestNode(NodeSettings.in(folder.resolve("first")).withDatabase(cluster.url()));
                TestNode second = new TestNode(TestDatabase.besides(first.settings(), folder.resolve("second")))) {
            List<Function<String, Ledger>> nodes = List.of(first::as, second::as);
            Random random = new Random(RunCounts.SEED);
            for (int restart = 1; restart <= RESTARTS; restart++) {
                String mode = restart % 2 == 1 ? "immediate" : "fast";
                SentCommands sent = new SentCommands(first.newTenant());
                try (Workload workload = new Workload(sent, nodes, random.nextLong())) {
                    workload.awaitAnswers(20 + random.nextInt(100));
                    cluster.stop(mode);
                    cluster.start();
                    long up = System.nanoTime();
                    nodes.forEach(connect -> sent.accepted(
                            connect, RegisterSource.of(UUID.randomUUID().toString(), "A probe")));
                    RunCounts.report("restart " + restart + " (" + mode + "): both nodes committed "
                            + Duration.ofNanos(System.nanoTime() - up).toMillis() + " ms after PostgreSQL was up");
                }

                assertThat(sent.unavailable()).isPositive();
                HistoryCheck.check(sent, second::as);
            }
        }
    }
}
