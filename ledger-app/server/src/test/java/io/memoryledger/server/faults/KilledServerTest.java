package io.memoryledger.server.faults;

import static io.memoryledger.engine.node.CommitHooks.meanwhile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.Notes;
import io.memoryledger.server.serve.ServerProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KilledServerTest {
    private static final int WRITERS = 8;

    /** H2 overwrites old pages only once they are past its retention time of a second, and only then can lose them. */
    private static final Duration WELL_PAST_RETENTION = Duration.ofSeconds(4);

    @TempDir
    Path folder;

    private final Map<String, String> acknowledged = new ConcurrentHashMap<>();

    @Test
    void killedUnderEightWritersItLosesNoAcknowledgedWrite() {
        NodeSettings settings = NodeSettings.in(folder.resolve("ledger-data"));
        try (ServerProcess server = ServerProcess.start(folder)) {
            assertThatThrownBy(() -> LedgerNode.open(settings)).hasMessageContaining("in use by a running server");
            Ledger ledger = server.as("admin").ledger().withAttempts(1);
            var writers = IntStream.range(0, WRITERS)
                    .mapToObj(writer -> meanwhile(() -> writeUntilRefused(ledger, writer)))
                    .toList();
            await().atMost(Duration.ofMinutes(2)).until(() -> acknowledged.size() > WRITERS);
            Instant late = Instant.now().plus(WELL_PAST_RETENTION);
            await().atMost(Duration.ofMinutes(2)).until(() -> Instant.now().isAfter(late) && acknowledged.size() > 500);
            assertThat(writers).noneMatch(CompletableFuture::isDone);

            server.kill();

            assertThat(writers).allMatch(writer -> writer.join() == RefusalCode.UNAVAILABLE);
        }

        try (LedgerNode node = LedgerNode.open(settings)) {
            Map<String, String> stored = node.tenant("default").read(view -> view.state()
                    .memories()
                    .collect(Collectors.toMap(
                            StoredMemory::id,
                            memory -> view.contents().of(memory).orElseThrow().text())));
            assertThat(stored)
                    .containsAllEntriesOf(acknowledged)
                    .hasSizeLessThanOrEqualTo(acknowledged.size() + WRITERS);
        }
    }

    private RefusalCode writeUntilRefused(Ledger ledger, int writer) {
        String session = new Notes(ledger).session();
        return Notes.refusalOf(() -> {
            for (int i = 0; ; i++) {
                String text = "Note " + i + " of writer " + writer;
                acknowledged.put(
                        ledger.call(new WriteMemory(session, Write.note(text))).id(), text);
            }
        });
    }
}
