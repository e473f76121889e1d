package io.memoryledger.server.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.command.SetModel;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Message;
import io.memoryledger.api.query.ListCaptures;
import io.memoryledger.engine.model.ChatStandIn;
import io.memoryledger.server.serve.ServerProcess;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KilledCaptureTest {
    @TempDir
    Path folder;

    @Test
    void aJobSurvivesAKillWhileTheModelWorksAndIsStoredOnce() {
        try (ChatStandIn model = new ChatStandIn()) {
            String[] flags = {"--embeddings", "off", "--model-url", model.url().toString()};
            model.willAnswer(ChatStandIn.silent());
            try (ServerProcess server = ServerProcess.start(folder, ServerProcess.QUICK_JVM, flags)) {
                Ledger ledger = server.as("admin").ledger();
                ledger.call(new SetModel("small", "tenants-key"));
                ledger.call(AddMessages.of(
                        "ana", "chat", Message.user("I moved to Porto."), Message.user("I have a dog.")));
                await().atMost(Duration.ofMinutes(1)).until(() -> !model.asked.isEmpty());
                server.kill();
            }
            try (ServerProcess server = ServerProcess.start(folder, ServerProcess.QUICK_JVM, flags)) {
                // No call has loaded the tenant yet.
                await().atMost(Duration.ofMinutes(1)).until(() -> model.asked.size() > 1);
                Ledger ledger = server.as("admin").ledger();
                await().atMost(Duration.ofMinutes(1))
                        .until(() ->
                                ledger.call(new ListCaptures(null, null, null)).pending() == 0);

                assertThat(ledger.call(Search.of("ana", "chat", null)).memories())
                        .extracting(Memory::text)
                        .containsExactly("Noted: I have a dog.", "Noted: I moved to Porto.");
                assertThat(model.asked)
                        .extracting(ChatStandIn.Asked::authorization)
                        .containsOnly("Bearer tenants-key");
                assertThat(server.log()).doesNotContain("tenants-key", "Porto");
            }
        }
    }
}
