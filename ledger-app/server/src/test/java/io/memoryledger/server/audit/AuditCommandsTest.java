package io.memoryledger.server.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Call;
import io.memoryledger.api.Json;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.ExportVerifier;
import io.memoryledger.api.query.ListEventContents;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.witness.TestTenant;
import io.memoryledger.server.cli.Ran;
import io.memoryledger.web.http.TestServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditCommandsTest {
    private final TestServer server = TestServer.shared();
    private final String key = server.node()
            .dispatch(Caller.OPERATOR, new CreateTenant(UUID.randomUUID().toString()))
            .reply()
            .key();
    private final TestTenant client = new TestTenant(server.node().as(key));

    @TempDir
    Path folder;

    @Test
    void anExportHasNoTextAndVerifiesAgainstAnEarlierCheckpoint() throws IOException {
        Path earlier = Files.writeString(
                folder.resolve("earlier"), client("audit", "checkpoint").out());
        Path verifier = Files.writeString(
                folder.resolve("verifier"), client("audit", "verifier-key").out());
        client.note("green tea");
        Path export = export();

        assertThat(export).content().doesNotContain("green tea");
        assertThat(Ran.run("audit", "verify", export, "--verifier-key", verifier, "--checkpoint", earlier)
                        .out())
                .contains("Verified 5 events", "extends the earlier");
        assertThat(client.events(5)).isEmpty();
    }

    @Test
    void anExportWithTextIsRecordedAndStillVerifiesAfterAnErasure() throws IOException {
        String kept = client.note("green tea \u202e \uD83C\uDF75");
        client.erase(Items.ofMemories(client.note("a secret address")));
        Path export = export("--with-text");

        assertThat(export).content(UTF_8).contains("green tea").doesNotContain("secret address", "\u202e");
        assertThat(verify(export).out()).contains("Verified 8 events", "4 of them with text");
        assertThat(client.events(8)).singleElement().satisfies(event -> {
            assertThat(event.type()).isEqualTo("TextAudited");
            assertThat(event.data().toString()).contains(kept);
        });

        Files.writeString(export, Files.readString(export).replace("green tea", "black tea"));
        Ran refused = verify(export, "--json");
        assertThat(refused.status()).isOne();
        assertThat(refused.err()).contains("Bad event at sequence 4");
        assertThat(Json.STRICT.readTree(refused.out()).path("sequence").asInt()).isEqualTo(4);
    }

    @Test
    void theCheckpointCoversExactlyTheExportedEventsWhileOthersWrite() throws IOException {
        client.notes(1_100);
        Ledger busy = new Ledger() {
            @Override
            public <R> R call(Call<R> call) {
                client.note("meanwhile");
                return client.call(call);
            }
        };
        StringWriter lines = new StringWriter();
        Checkpoint exported = new AuditExport(busy, true).writeTo(lines);

        assertThat(ExportVerifier.verify(
                                new ByteArrayInputStream(lines.toString().getBytes(UTF_8)), client.verifier(), null)
                        .checkpoint())
                .isEqualTo(exported);
        assertThat(client.checkpoint().size()).isGreaterThan(exported.size());
    }

    @Test
    void largeTextsComeInBoundedPages() {
        IntStream.range(0, 10)
                .forEach(number -> client.call(RegisterSource.of("large-" + number, "x".repeat(1 << 20))));

        assertThat(client.call(new ListEventContents(2L, 12L)).next()).isEqualTo(10);
        assertThat(client.call(new ListEventContents(10L, 12L)).contents()).hasSize(2);
    }

    @Test
    void aSecretGivenAsTheVerifierKeyIsNotPrinted() {
        Ran ran = Ran.run("audit", "verify", export(), "--verifier-key", key);

        assertThat(ran.status()).isOne();
        assertThat(ran.err()).contains("neither a key").doesNotContain(key);
    }

    private Ran client(Object... words) {
        return Ran.run(Stream.concat(Stream.of(words), Stream.of("--url", server.url(), "--key", key))
                .toArray());
    }

    private Path export(String... flags) {
        Path file = folder.resolve("export.jsonl");
        assertThat(client(Stream.concat(Stream.of("audit", "export", "--out", file), Stream.of(flags))
                                .toArray())
                        .err())
                .isEmpty();
        return file;
    }

    private Ran verify(Path export, String... flags) {
        return Ran.run(Stream.concat(
                        Stream.of("audit", "verify", export, "--verifier-key", client.verifier()), Stream.of(flags))
                .toArray());
    }
}
