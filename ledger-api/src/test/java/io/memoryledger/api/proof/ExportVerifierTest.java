package io.memoryledger.api.proof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ExportVerifierTest {
    private static final String[] TEXTS = {"zero", "one", "not two?", "three", "four"};
    private static final SampleLog LOG = acme().write(TEXTS);
    private static final List<String> EXPORT = LOG.export();
    private static final int UNNAMED = -1;

    @Test
    void anExportVerifiesHoweverItWasSaved() throws IOException {
        VerifiedExport clean = verify(EXPORT, null);
        assertThat(clean.tenant()).isEqualTo("acme");
        assertThat(clean.checkpoint().size()).isEqualTo(5);
        assertThat(clean.texts()).isEqualTo(5);
        String windows = "\uFEFF\r\n" + String.join("\r\n\r\n", EXPORT) + "\r\n\r\n";
        assertThat(verify(List.of(windows), null)).isEqualTo(clean);
    }

    @Test
    void anExportVerifiesWithoutErasedTextOrLinksOrEvents() throws IOException {
        List<String> erased = LOG.export();
        erased.set(1, erased.get(1).replaceFirst(",\"content\":\\{.*?}", ""));
        assertThat(verify(erased, null).texts()).isEqualTo(4);
        assertThat(verify(new SampleLog("acme", false).write(TEXTS).export(), null)
                        .texts())
                .isEqualTo(5);
        assertThat(verify(acme().export(), acme().checkpoint()).checkpoint().size())
                .isZero();
    }

    @TestFactory
    Stream<DynamicTest> tamperingIsCaughtAndTheFirstBadEventNamed() {
        List<String> forged =
                acme().write("zero", "one", "forged", "three", "four").export();
        List<String> beacon = new SampleLog("beacon", true).write(TEXTS).export();
        String lastForged =
                acme().write("zero", "one", "not two?", "three", "x").export().get(4);
        String appended = acme().write(TEXTS).write("five").export().get(5);
        byte[] longSalt = Arrays.copyOf(SampleLog.SALT, SampleLog.SALT.length + 4);
        System.arraycopy("not ".getBytes(UTF_8), 0, longSalt, SampleLog.SALT.length, 4);
        String shifted = EXPORT.get(2)
                .replace(StrictBase64.encode(SampleLog.SALT), StrictBase64.encode(longSalt))
                .replace("not two", "two");
        return Stream.of(
                row("actor edited", 2, "'actor' differs", edit(2, "key-1", "key-2")),
                row("type edited", 2, "'type' differs", edit(2, "MemoryWritten", "Other")),
                row("time edited", 2, "'at' differs", edit(2, "2026-01", "2025-01")),
                row("data added", 2, "'data' differs", edit(2, "\"data\":{", "\"data\":{\"x\":1,")),
                row("field added", 2, "unknown field", edit(2, "\"at\"", "\"ok\":1,\"at\"")),
                row("key repeated", 2, "Duplicate", edit(2, "\"at\"", "\"actor\":\"x\",\"at\"")),
                row("text edited", 2, "commitment", edit(2, "not two", "two")),
                row("text given a surrogate", 2, "Unicode", edit(2, "two?", "two\\ud800")),
                row("text moved into the salt", 2, "salt", lines -> lines.set(2, shifted)),
                row("line broken", 2, "(line 3)", edit(2, "}}", "}")),
                row("line not an object", 2, "not a JSON object", lines -> lines.set(2, "null")),
                row("leaf edited too", 2, "was changed", lines -> lines.set(2, forged.get(2))),
                row("last leaf edited", UNNAMED, "sequence 4", lines -> lines.set(4, lastForged)),
                row("dropped", 2, "found 3", lines -> lines.remove(2)),
                row("first dropped", 0, "found 1", lines -> lines.remove(0)),
                row("reordered", 1, "found 2", lines -> Collections.swap(lines, 1, 2)),
                row("inserted", 3, "found 2", lines -> lines.add(3, lines.get(2))),
                row("appended", 5, "does not cover", lines -> lines.add(5, appended)),
                row("moved in", 2, "found beacon", lines -> lines.set(2, beacon.get(2))),
                row("first moved in", 0, "found beacon", lines -> lines.set(0, beacon.get(0))),
                row("checkpoint moved in", 0, "expected beacon", lines -> lines.set(5, beacon.get(5))),
                row("tail cut", 3, "tail was cut", lines -> lines.subList(3, 5).clear()),
                row("checkpoint cut", UNNAMED, "no checkpoint", lines -> lines.remove(5)),
                row("checkpoint edited", UNNAMED, "signature", edit(5, "\\n5\\n", "\\n4\\n")),
                row("after the checkpoint", UNNAMED, "comes after", lines -> lines.add(appended)),
                row("recomputed", UNNAMED, "root", lines -> Collections.copy(lines, forged.subList(0, 5))));
    }

    @Test
    void anEarlierCheckpointShowsWhatTheSignerRewroteOrCut() throws IOException {
        SignedNote earlier = acme().write("zero", "one").checkpoint();
        assertThat(verify(EXPORT, earlier).checkpoint().size()).isEqualTo(5);
        assertThatThrownBy(() -> verify(acme().write("zero", "x", "y").export(), earlier))
                .hasMessageContaining("History was rewritten");
        assertThatThrownBy(() -> verify(acme().write("zero").export(), earlier))
                .hasMessageContaining("at least 2 events, found 1");
        assertThatThrownBy(() -> verify(EXPORT, new SampleLog("beacon", true).checkpoint()))
                .hasMessageContaining("another log");
        SignedNote foreign = SignedNote.sign("text\n", SigningKey.generate("other"));
        assertThatThrownBy(() -> verify(EXPORT, foreign))
                .hasMessageStartingWith("The earlier checkpoint does not verify");
    }

    @Test
    void aRestoredLogExtendsOnlyCheckpointsThatItsBackupCovered() throws IOException {
        List<String> restored = acme().write("zero", "one")
                .restoreAs("second")
                .write("a")
                .restoreAs("third")
                .export();
        assertThat(verify(restored, acme().write("zero", "one").checkpoint()).texts())
                .isEqualTo(3);
        assertThatThrownBy(() -> verify(restored, LOG.checkpoint()))
                .hasMessageContainingAll("restored", "lost 3 of the 5 events");
        assertThatThrownBy(() -> verify(restored, acme().write("other").checkpoint()))
                .hasMessageContainingAll("restored", "another history");
    }

    private static DynamicTest row(String name, long sequence, String cause, Consumer<List<String>> tamper) {
        return DynamicTest.dynamicTest(name, () -> {
            List<String> lines = LOG.export();
            tamper.accept(lines);
            var failure = catchThrowableOfType(VerificationException.class, () -> verify(lines, null));
            assertThat(failure).hasMessageContaining(cause);
            assertThat(failure.sequence().orElse(UNNAMED)).isEqualTo(sequence);
        });
    }

    private static Consumer<List<String>> edit(int index, String from, String to) {
        return lines -> lines.set(index, lines.get(index).replace(from, to));
    }

    private static SampleLog acme() {
        return new SampleLog("acme", true);
    }

    private static VerifiedExport verify(List<String> lines, SignedNote earlier) throws IOException {
        var export = new ByteArrayInputStream(String.join("\n", lines).getBytes(UTF_8));
        return ExportVerifier.verify(export, SampleLog.SIGNER.verifierKey(), earlier);
    }
}
