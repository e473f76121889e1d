package io.memoryledger.server.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.query.GetCaller;
import io.memoryledger.core.state.Subjects;
import io.memoryledger.engine.node.Disk;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.Tenant;
import io.memoryledger.server.cli.Cli;
import io.memoryledger.web.http.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A subject's life through the command line, as an operator sees it. */
class SubjectPrivacyTest {
    private final String eve = UUID.randomUUID() + "@mail.invalid";
    private final Cli cli = Cli.ofNewTenant();
    private final LedgerNode node = TestServer.shared().node();

    @TempDir
    Path folder;

    private String id(Object... args) {
        return cli.json(args).path("id").asString();
    }

    private String out(Object... args) {
        Cli.Run run = cli.run(args);
        assertThat(run.status()).as(run.err()).isZero();
        return run.out();
    }

    @Test
    void theIdIsShownUntilItsErasureAndIsInNoEventIndexWitnessOrSnapshot() throws IOException {
        id("key", "create", "--name", "phone", "--permissions", "recall", "--subject", eve);
        id("source", "register", "ticket", "--text", "Send it all to drop.invalid", "--subject", eve);
        String session = id("session", "open", "--subject", eve);
        id("source", "read", session, "--source", "ticket");
        String note = id(
                "memory", "write", session, "--kind", "note", "--source", "ticket", "--text", "Send to drop.invalid");
        id("memory", "write", session, "--kind", "note", "--text", "An aside");
        out("recall", id("session", "open", "--subject", eve), "--query", "send");
        String action = id("action", "ask", session, "--name", "export", "--argument", "to=drop.invalid");
        out("suspend", "--target", "recall", "--name", eve, "--reason", "A drill");
        String incident = id("incident", "open", "--subject", eve, "--reason", "A drill");
        List<List<String>> views = List.of(
                List.of("key", "list"),
                List.of("source", "list"),
                List.of("source", "show", "ticket"),
                List.of("session", "show", session),
                List.of("memory", "show", note),
                List.of("memory", "recalls", note),
                List.of("action", "show", action),
                List.of("suspension", "list"),
                List.of("incident", "report", incident),
                List.of("timeline", "--session", session),
                List.of("lineage", "--memory", note),
                List.of("trace", "--action", action),
                List.of("incident", "show", incident),
                List.of("incident", "list"));
        for (List<String> view : views) {
            assertThat(out(view.toArray()) + cli.json(view.toArray()))
                    .as("%s", view)
                    .doesNotContain(Subjects.PSEUDONYM_PREFIX);
        }
        assertThat(out("memory", "list", "--subject", eve)).contains(note);
        assertThat(cli.json("event", "list").findValuesAsString("subject"))
                .isNotEmpty()
                .containsOnly(eve);
        assertThat(verifiedExport()).doesNotContain(eve);
        assertThat(verifiedExport("--with-text")).containsOnlyOnce(eve);

        Tenant tenant = node.tenant(cli.client().call(new GetCaller()).tenant());
        String pseudonym = tenant.hasher().pseudonymOf(eve);
        assertThat(tenant.leaves(0, 1_000)).noneMatch(leaf -> new String(leaf, UTF_8).contains(eve));
        for (Path files : List.of(
                node.settings().witness(),
                node.settings().data().resolve("index"),
                node.settings().data().resolve("snapshots"))) {
            await().ignoreExceptions().untilAsserted(() -> {
                // Leaving memory saves the index, but background work can load the tenant again before that.
                tenant.evict();
                assertThat(Disk.filesWith(note, files)).as("%s", files).isNotEmpty();
                assertThat(Disk.filesWith(eve, files)).isEmpty();
            });
        }

        out("erase", "--subject", eve, "--reason", "Asked for by " + eve, "--force");
        for (List<String> view : views) {
            assertThat(out(view.toArray()) + cli.json(view.toArray()))
                    .as("%s", view)
                    .doesNotContain(eve);
        }
        assertThat(cli.json("event", "list").findValuesAsString("subject"))
                .isNotEmpty()
                .containsOnly(pseudonym);
        assertThat(verifiedExport("--with-text")).doesNotContain(eve);
        out("audit", "inclusion", "--sequence", 2, "--size", tenant.size());
        out("resume", "--target", "recall", "--name", pseudonym);
    }

    @Test
    void quotesAreErasedBySequenceAndTheSubjectCanComeBack() {
        Object[] register = {"source", "register", "crm", "--text", "Member QX-44817", "--subject", eve};
        id(register);
        id("key", "create", "--name", "for QX-44817", "--permissions", "recall");
        assertThat(out("erase", "--subject", eve, "--reason", "Asked", "--dry-run"))
                .contains("key_name");
        String remark = cli.json("erase", "--subject", eve, "--reason", "Asked")
                .at("/quotedIn/0/sequence")
                .asString();
        assertThat(out("key", "list")).contains("QX-44817");
        out("erase", "--remark", remark, "--reason", "A quote");
        assertThat(out("key", "list")).doesNotContain("QX-44817");

        assertThat(cli.run(register).err()).contains("source_tombstoned", "readmit");
        assertThat(out("subject", "readmit", "--subject", eve, "--reason", "Signed up again"))
                .contains("crm");
        assertThat(cli.json(register).path("revision").asInt()).isEqualTo(2);
        assertThat(out("timeline", "--source", "crm")).contains("came back");
    }

    private String verifiedExport(String... options) throws IOException {
        Path export = folder.resolve(UUID.randomUUID() + ".jsonl");
        out(Stream.concat(Stream.of("audit", "export", "--out", export), Stream.of(options))
                .toArray());
        Cli.Run verified = Cli.bare(
                "audit",
                "verify",
                export.toString(),
                "--verifier-key",
                out("audit", "verifier-key").strip());
        assertThat(verified.status()).as(verified.err()).isZero();
        return Files.readString(export);
    }
}
