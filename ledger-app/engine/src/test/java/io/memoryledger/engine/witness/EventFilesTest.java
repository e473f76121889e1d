package io.memoryledger.engine.witness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.engine.node.Secrets;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.store.ServerSecret;
import io.memoryledger.engine.store.WitnessPlace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventFilesTest {
    private static final EventFiles.LeafSource NUMBERS = named("event ");

    @TempDir
    Path folder;

    private WitnessFolder witness;
    private TenantFolder tenant;

    @BeforeEach
    void open() {
        KeyFolder keys = new KeyFolder(folder.resolve("keys"));
        Secrets.createIn(keys.path());
        witness = WitnessFolder.takeOver(
                new WitnessPlace.InFolder(folder, true),
                keys,
                ServerSecret.read(keys).orElseThrow());
        tenant = witness.of("acme");
    }

    @AfterEach
    void close() {
        witness.close();
    }

    @Test
    void writersThatOverlapGiveOneHistoryAcrossBlocks() {
        EventFiles first = new EventFiles(tenant);
        first.append(0, 10, NUMBERS);
        new EventFiles(tenant).append(5, 9_000, NUMBERS);
        // It was frozen meanwhile.
        first.append(10, 12, NUMBERS);

        WitnessedEvents read = new WitnessedEvents(tenant);
        assertThat(read.end()).isEqualTo(9_000);
        assertThat(LongStream.range(0, 9_000)).allMatch(at -> new String(read.get(at), UTF_8).equals("event " + at));
    }

    @Test
    void aTornTailCountsForNothingWhereverItIsCut() throws IOException {
        EventFiles files = new EventFiles(tenant);
        files.append(0, 2, NUMBERS);
        int whole = (int) Files.size(file());
        files.append(2, 4, NUMBERS);
        byte[] bytes = Files.readAllBytes(file());

        for (int cut = whole; cut < bytes.length; cut++) {
            Files.write(file(), Arrays.copyOf(bytes, cut));
            assertThat(new WitnessedEvents(tenant).end()).isEqualTo(2);
        }
        Files.write(file(), Arrays.copyOf(Arrays.copyOf(bytes, whole + 8), 4_096));
        assertThat(new WitnessedEvents(tenant).end()).isEqualTo(2);
    }

    @Test
    void halfOfACommitNeverCountsEvenOnceOtherEventsTakeItsPlace() {
        EventFiles files = new EventFiles(tenant);
        files.append(0, 4_000, NUMBERS);
        assertThatThrownBy(() -> files.append(4_000, 4_200, (from, to) -> {
                    if (from > 4_000) {
                        throw new IllegalStateException("a crash");
                    }
                    return NUMBERS.between(from, to);
                }))
                .hasMessage("a crash");
        assertThat(new WitnessedEvents(tenant).end()).isEqualTo(4_000);

        files.append(4_000, 4_200, named("other "));
        assertThat(new WitnessedEvents(tenant).get(4_001)).asString(UTF_8).isEqualTo("other 4001");
    }

    @Test
    void noAlteredByteAndNoOtherTenantsFileIsBelieved() throws IOException {
        new EventFiles(tenant).append(0, 2, NUMBERS);
        TenantFolder other = witness.of("other");
        TestInstallation.copy(folder.resolve(tenant.path()), folder.resolve(other.path()));
        assertThat(new WitnessedEvents(other).end()).isZero();

        byte[] bytes = Files.readAllBytes(file());
        for (int at = 0; at < bytes.length; at++) {
            byte[] altered = bytes.clone();
            altered[at] ^= 1;
            Files.write(file(), altered);
            assertThatThrownBy(() -> new WitnessedEvents(tenant).get(1)).hasMessageContaining("missing or was altered");
        }
    }

    @Test
    void twoVersionsOfAnEventAreNeverChosenBetween() {
        new EventFiles(tenant).append(0, 3, NUMBERS);
        new EventFiles(tenant).append(2, 4, named("other "));

        assertThatThrownBy(() -> new WitnessedEvents(tenant).get(2)).hasMessageContaining("two databases");
    }

    private Path file() throws IOException {
        return TestInstallation.list(folder.resolve(tenant.blockOf(0))).get(0);
    }

    private static EventFiles.LeafSource named(String prefix) {
        return (from, to) -> LongStream.range(from, to)
                .mapToObj(at -> (prefix + at).getBytes(UTF_8))
                .toList();
    }
}
