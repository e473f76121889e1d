package io.memoryledger.server.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Write;
import io.memoryledger.server.store.ServerSecret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FirstStartTest {
    @TempDir
    Path folder;

    @Test
    void aFirstStartWritesPrivateKeysThatOutliveARestart() throws IOException {
        try (TestNode node = TestNode.in(folder)) {
            Ledger agent = node.as(node.key("agent"));
            agent.call(new WriteMemory(agent.call(OpenSession.of(null)).id(), Write.note("Prefers tea")));

            node.restart();

            assertThat(agent.call(Recall.of(agent.call(OpenSession.of("me")).id(), "tea"))
                            .memories())
                    .extracting(Memory::text)
                    .containsExactly("Prefers tea");
            assertThat(Notes.refusalOf(() -> agent.call(new CreateTenant("other"))))
                    .isEqualTo(RefusalCode.FORBIDDEN);
            for (String file : List.of("operator.key", "admin.key", "agent.key", ServerSecret.FILE)) {
                assertThat(Files.getPosixFilePermissions(folder.resolve("keys").resolve(file)))
                        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
            }
        }
    }
}
