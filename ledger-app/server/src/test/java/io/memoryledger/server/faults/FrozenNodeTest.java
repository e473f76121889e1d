package io.memoryledger.server.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Write;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.NodeTuning;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.node.TestNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A node falls silent while it holds a tenant. {@code faults.holdSeconds} is how long it may; a server allows 15. */
class FrozenNodeTest {
    private static final Duration HOLD = Duration.ofSeconds(RunCounts.count("holdSeconds", 2));

    /** The database times out a session that is silent between statements, but not one that stops in an event's bytes. */
    @ParameterizedTest
    @ValueSource(strings = {"COMMIT", "MemoryWritten"})
    void theOtherNodeTakesTheTenantOverAndTheFrozenOneCatchesUp(String at, @TempDir Path folder) throws Exception {
        NodeSettings settings = TestDatabase.POSTGRESQL
                .settings(folder.resolve("awake"))
                .withTuning(NodeTuning.DEFAULT.withHoldTimeout(HOLD));
        try (TestNode awake = new TestNode(settings);
                FreezingProxy proxy = new FreezingProxy(settings.database().url());
                TestNode frozen = new TestNode(
                        TestDatabase.besides(settings, folder.resolve("frozen")).withDatabase(proxy.url()))) {
            SentCommands sent = new SentCommands(awake.newTenant());
            sent.send(awake::as, RegisterSource.of("ticket", "A ticket"));
            String session = sent.accepted(frozen::as, OpenSession.of("ana")).id();
            sent.send(frozen::as, new ReadSource(session, "ticket"));
            CompletableFuture<Void> silent = proxy.freezeAt(at);
            var write = CompletableFuture.supplyAsync(() -> sent.send(
                    frozen::as,
                    new WriteMemories(session, List.of(Write.note("A note").from("ticket")))));
            try {
                silent.get(1, TimeUnit.MINUTES);
                long since = System.nanoTime();

                CompletableFuture.runAsync(
                                () -> sent.accepted(
                                        awake::as,
                                        new OpenIncident(Roots.of(Items.ofSources("ticket")), "poison", false)),
                                task -> new Thread(task).start())
                        .get(HOLD.toSeconds() * 3 + 30, TimeUnit.SECONDS);

                RunCounts.report("frozen at '" + at + "' with a hold of " + HOLD.toSeconds()
                        + " s: the other node committed after "
                        + Duration.ofNanos(System.nanoTime() - since).toMillis() + " ms");
            } finally {
                proxy.thaw();
            }

            assertThat(write.join())
                    .as("the write, decided before the quarantine and retried after it")
                    .isEmpty();
            HistoryCheck.check(sent, frozen::as);
        }
    }
}
