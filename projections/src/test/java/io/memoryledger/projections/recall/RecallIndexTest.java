package io.memoryledger.projections.recall;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecallIndexTest extends IndexTestBase {
    @Test
    void reopensAtItsLastCommit() throws IOException {
        String committed = write("Refund one");
        index.commit(7);
        write("Refund two");

        reopen("log");

        assertThat(index.openedAt()).isEqualTo(7);
        assertThat(recall("refund")).containsExactly(committed);
    }

    @Test
    void oneBuiltFromAnotherLogStartsAgain() throws IOException {
        write("Refund");
        index.commit(7);

        reopen("restored log");

        assertThat(index.openedAt()).isZero();
        assertThat(recall("refund")).isEmpty();
    }

    @Test
    void oneThatIsAheadOfItsLogStartsAgain() throws IOException {
        write("Refund");
        index.commit(8);

        reopen("log");

        assertThat(index.openedAt()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "segments_1,flip",
        "segments_1,delete",
        "_0.cfs,flip",
        "_0.cfs,cut",
        "_0.cfs,delete",
        "_0.si,flip",
        "_0.cfe,cut"
    })
    void aDamagedOneStartsAgain(String name, String damage) throws IOException {
        for (int n = 0; n < 100; n++) {
            write("Refund " + n);
        }
        index.commit(7);
        index.close();
        Path file = folder.resolve(name);
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        switch (damage) {
            case "flip" -> Files.write(file, bytes);
            case "cut" -> Files.write(file, new byte[0]);
            default -> Files.delete(file);
        }

        open();

        assertThat(index.openedAt()).isZero();
        assertThat(recall("refund")).isEmpty();
        try (Stream<Path> left = Files.list(folder)) {
            assertThat(left).allMatch(path -> path.endsWith("write.lock"));
        }
    }

    @Test
    void theBacklogIsWhatAModelHasNotBeenAskedAbout() throws IOException {
        String older = write("ana", "s", "note", List.of("tag"), "Is vegetarian", null);
        String newer = write("Drives a van");
        index.refresh();
        assertThat(index.unembedded("model", 5)).extracting(IndexedMemory::id).containsExactly(newer, older);
        List<IndexedMemory> before = index.unembedded("other", 5);

        index.embed(Map.of(older, vector(1, 0), newer, vector()));

        assertThat(recall("ana", "diet", vector(1, 0), 10)).containsExactly(older);
        assertThat(index.backlog("model")).isZero();
        assertThat(index.backlog("other")).isEqualTo(2);
        assertThat(index.unembedded("other", 5)).hasSameElementsAs(before);
    }

    @Test
    void aLateVectorDoesNotBringBackADeletedMemory() throws IOException {
        String erased = write("Refund");
        index.refresh();

        index.delete(List.of(erased));
        index.embed(Map.of(erased, vector(1, 0)));

        assertThat(recall("ana", "refund", vector(1, 0), 10)).isEmpty();
        assertThat(recall(null)).isEmpty();
    }

    private void reopen(String log) throws IOException {
        index.close();
        index = RecallIndex.open(folder, log, 7);
    }
}
