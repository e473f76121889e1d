package io.memoryledger.server.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.Extract;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Write;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.server.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The reported faults that show only after a restart. */
class RestartCasesTest {
    private static final RegisterSource TICKET = RegisterSource.of("ticket", "MARKER");

    @TempDir
    Path data;

    @Test
    void aQuarantineAndItsTombstoneOutliveARestartAndARebuild() throws IOException {
        try (LedgerNode node = LedgerNode.open(NodeSettings.in(data))) {
            Ledger admin = as(node, "admin");
            admin.call(TICKET);
            String a = admin.call(new Extract("ann", "ticket", List.of(Write.note("note A"))))
                    .memories()
                    .get(0)
                    .id();
            String b = admin.call(new WriteMemory(session(admin), Write.note("note B")))
                    .id();
            String summariser = session(admin);
            admin.call(Recall.of(summariser, "note"));
            admin.call(new WriteMemory(
                    summariser, Write.note("note that sums up both").derivedFrom(a, b)));
            admin.call(new OpenIncident(Roots.of(Items.ofSources("ticket")), "test", false));
        }
        holdsAfterAStart("after-restart");

        var output = new StringWriter();
        int status = Main.run(
                new PrintWriter(output),
                new PrintWriter(output),
                "rebuild",
                "--data",
                data.toString(),
                "--embeddings",
                "off");

        assertThat(status).as(output.toString()).isZero();
        holdsAfterAStart("after-rebuild");
    }

    private void holdsAfterAStart(String otherTenant) throws IOException {
        try (LedgerNode node = LedgerNode.open(NodeSettings.in(data))) {
            Ledger admin = as(node, "admin");
            assertThat(admin.call(Recall.of(session(admin), "note")).memories())
                    .extracting(Memory::text)
                    .containsExactly("note B");
            assertThatThrownBy(() -> admin.call(TICKET))
                    .isInstanceOfSatisfying(LedgerException.class, refusal -> assertThat(refusal.code())
                            .isEqualTo(RefusalCode.SOURCE_TOMBSTONED));
            Ledger other = node.as(
                    as(node, "operator").call(new CreateTenant(otherTenant)).key());
            assertThat(other.call(TICKET).revision()).isEqualTo(1);
        }
    }

    private static String session(Ledger ledger) {
        return ledger.call(OpenSession.of("ann")).id();
    }

    private Ledger as(LedgerNode node, String key) throws IOException {
        return node.as(Files.readString(data.resolve("keys/" + key + ".key")).strip());
    }
}
