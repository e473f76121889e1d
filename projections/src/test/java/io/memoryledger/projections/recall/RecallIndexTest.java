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
    private static final IndexPosition SEVEN = new IndexPosition("log", 7, "last");

    @Test
    void reopensAtItsLastCommit() throws IOException {
        String committed = write("Refund one");
        index.commit(SEVEN);
        write("Refund two");

        index.close();
        open();

        assertThat(index.openedAt()).contains(SEVEN);
        assertThat(recall("refund")).containsExactly(committed);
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
        index.commit(SEVEN);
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

        assertThat(index.openedAt()).isEmpty();
        assertThat(recall("refund")).isEmpty();
        try (Stream<Path> left = Files.list(folder)) {
            assertThat(left).isEmpty();
        }
    }

    @Test
    void theBacklogIsWhatAModelHasNotBeenAskedAbout() throws IOException {
        String older = write("ana", "s", "note", List.of("tag"), "Is vegetarian", null);
        String newer = write("Drives a van");
        index.refresh();
        assertThat(index.unembedded("model", 5)).containsExactly(Map.entry(newer, 1L), Map.entry(older, 0L));

        embed(older, vector(1, 0));
        embed(newer, vector());

        assertThat(recall("ana", "diet", vector(1, 0), 10)).containsExactly(older);
        assertThat(index.backlog("model")).isZero();
        assertThat(index.backlog("other")).isEqualTo(2);
        assertThat(index.unembedded("other", 5)).containsOnlyKeys(older, newer);
    }
}
