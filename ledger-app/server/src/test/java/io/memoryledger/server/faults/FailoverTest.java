package io.memoryledger.server.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.TestNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A primary and its synchronous standby, both in the URL. */
class FailoverTest {
    @TempDir
    Path folder;

    @Test
    void theNodeKeepsToThePrimaryThroughARestartAndAFailoverAndLosesNothing() throws IOException {
        try (OwnCluster primary = new OwnCluster();
                OwnCluster standby = primary.synchronousStandby();
                TestNode node = new TestNode(settings(standby, primary))) {
            SentCommands sent = new SentCommands(node.newTenant());
            try (Workload workload = new Workload(sent, List.of(node::as), RunCounts.SEED)) {
                workload.awaitAnswers(30);
                primary.stop("fast");
                awaitReady(node, false);
                primary.start();
                sent.accepted(node::as, RegisterSource.of("restarted", "A probe"));
                awaitReady(node, true);

                primary.stop("immediate");
                awaitReady(node, false);
                standby.promote();
                sent.accepted(node::as, RegisterSource.of("promoted", "A probe"));
                awaitReady(node, true);
            }
            HistoryCheck.check(sent, node::as);
        }
    }

    @Test
    void withoutItsStandbyTheNodeIsNotReadyAndAcknowledgesNotEvenARetry() throws IOException {
        try (OwnCluster primary = new OwnCluster();
                OwnCluster standby = primary.synchronousStandby();
                TestNode node = new TestNode(settings(primary, standby))) {
            SentCommands sent = new SentCommands(node.newTenant());
            standby.stop("fast");
            var write = CompletableFuture.runAsync(() -> sent.accepted(node::as, RegisterSource.of("a", "A probe")));
            String waiting = "pg_stat_activity WHERE wait_event = 'SyncRep'";
            await().atMost(SentCommands.TIMEOUT).until(() -> primary.count(waiting) == 1);

            // The restart makes the write visible, though the standby lacks it.
            primary.stop("immediate");
            primary.start();
            await().atMost(SentCommands.TIMEOUT).until(() -> write.isDone() || primary.count(waiting) > 0);
            assertThat(node.node().ready()).isFalse();
            assertThat(write).isNotDone();

            standby.start();
            assertThat(write).succeedsWithin(SentCommands.TIMEOUT);
            awaitReady(node, true);
        }
    }

    @Test
    void readinessFailsWhileTheDatabaseIsReadOnlyOrTheWitnessIsGone() throws IOException {
        try (OwnCluster cluster = new OwnCluster();
                TestNode node = new TestNode(NodeSettings.in(folder).withDatabase(cluster.url()))) {
            awaitReady(node, true);
            cluster.set("default_transaction_read_only", "on");
            awaitReady(node, false);
            cluster.set("default_transaction_read_only", "off");
            awaitReady(node, true);

            Path away = Files.move(node.settings().witness(), folder.resolve("away"));
            Files.writeString(node.settings().witness(), "not a folder");
            awaitReady(node, false);
            Files.delete(node.settings().witness());
            Files.move(away, node.settings().witness());
            awaitReady(node, true);
        }
    }

    private NodeSettings settings(OwnCluster first, OwnCluster second) {
        return NodeSettings.in(folder)
                .withDatabase(first.url().replace("/postgres?", ",127.0.0.1:" + second.port() + "/postgres?"));
    }

    private static void awaitReady(TestNode node, boolean ready) {
        await().atMost(SentCommands.TIMEOUT).until(() -> node.node().ready() == ready);
    }
}
