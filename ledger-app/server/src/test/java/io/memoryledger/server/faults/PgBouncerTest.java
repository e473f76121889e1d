package io.memoryledger.server.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.node.TestNode;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.Transaction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PgBouncerTest {
    @TempDir
    Path folder;

    @Test
    void twoNodesWorkThroughItAndACrashLosesNothingThoughTheClusterDoesNotSync() throws IOException {
        try (OwnCluster cluster = new OwnCluster();
                OwnPgBouncer pooler = new OwnPgBouncer(cluster)) {
            cluster.set("synchronous_commit", "off");
            cluster.set("wal_writer_delay", "10s");
            cluster.set("default_transaction_isolation", "serializable");
            try (TestNode first = new TestNode(
                            NodeSettings.in(folder.resolve("first")).withDatabase(pooler.url()));
                    TestNode second = new TestNode(TestDatabase.besides(first.settings(), folder.resolve("second")))) {
                SentCommands sent = new SentCommands(first.newTenant());
                try (Workload workload = new Workload(sent, List.of(first::as, second::as), RunCounts.SEED)) {
                    workload.awaitAnswers(60);
                    assertThat(sent.unavailable()).isZero();
                    cluster.stop("immediate");
                    cluster.start();
                    sent.accepted(second::as, RegisterSource.of("after", "A probe"));
                }
                HistoryCheck.check(sent, first::as);
                await("the nodes to see each other again")
                        .atMost(SentCommands.TIMEOUT)
                        .ignoreExceptions()
                        .until(() -> first.node().database().otherNodes().size() == 1);
            }
        }
    }

    @Test
    void everyTransactionHasItsSettingsAndNoSessionKeepsAnything() throws IOException {
        try (OwnCluster cluster = new OwnCluster();
                OwnPgBouncer pooler = new OwnPgBouncer(cluster)) {
            cluster.set("synchronous_commit", "off");
            cluster.set("wal_writer_delay", "10s");
            try (Database first = open(pooler.url())) {
                try (Database second = open(pooler.url() + "&prepareThreshold=0")) {
                    for (int i = 0; i < 10; i++) {
                        try (Transaction transaction = second.begin()) {
                            assertThat(List.of(
                                            "synchronous_commit",
                                            "lock_timeout",
                                            "idle_in_transaction_session_timeout"))
                                    .map(name -> transaction.sql().queryForObject("SHOW " + name, String.class))
                                    .containsExactly("on", "5s", "15s");
                        }
                    }
                    assertThat(first.otherNodes()).containsExactly(second.nodeMark());
                    await("no snapshot to hold back VACUUM")
                            .until(() -> cluster.count("pg_stat_activity WHERE state = 'idle in transaction'"
                                            + " AND backend_xmin IS NULL")
                                    == 2);
                }
                assertThat(first.otherNodes()).isEmpty();
                assertThat(first.sql().queryForObject("SHOW lock_timeout", String.class))
                        .isEqualTo("0");
            }

            try (Database witness = open(pooler.url())) {
                witness.commitAlone("UPDATE write_checks SET attempts = ?", 7);
            }
            cluster.stop("immediate");
            cluster.start();
            assertThat(cluster.count("write_checks WHERE attempts = 7")).isOne();

            assertThatThrownBy(() -> open(pooler.url() + "&currentSchema=apart"))
                    .hasMessageContaining("unsupported startup parameter");
        }
    }

    private Database open(String url) {
        return Database.open(NodeSettings.in(folder).withDatabase(url).database());
    }
}
