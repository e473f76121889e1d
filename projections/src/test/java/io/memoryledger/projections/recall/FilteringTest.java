package io.memoryledger.projections.recall;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FilteringTest extends IndexTestBase {
    @Test
    void fillsItsLimitHoweverMuchIsWithheld() throws IOException {
        List<String> active = new ArrayList<>();
        for (int n = 0; n < 10; n++) {
            active.add(write("A long note that mentions a refund just once, number " + n, vector(1, 1)));
        }
        for (int n = 0; n < 2000; n++) {
            withheld.add(ordinal(write("Refund refund " + n, vector(1, 0))));
        }

        assertThat(recall("ana", "refund", null, 10)).hasSameElementsAs(active);
        assertThat(recall("ana", "reimbursement", vector(1, 0), 10)).hasSameElementsAs(active);
        assertThat(recall("ana", null, null, 10)).hasSameElementsAs(active);
    }

    @Test
    void fillsALimitLargerThanItsPool() throws IOException {
        for (int n = 0; n < 700; n++) {
            write("Refund " + n, vector(1, 0));
        }

        assertThat(recall("ana", "refund", null, 250)).hasSize(250);
        assertThat(recall("ana", "reimbursement", vector(1, 0), 250)).hasSize(250);
    }

    @Test
    void aSubjectSeesItsOwnMemoriesAndTheWorkspaces() throws IOException {
        String own = write("Refund to card", vector(1, 0));
        String others = write("*", "s", "note", List.of("t"), "Refund by cheque", vector(1, 0));
        assertThat(recall("ana", "refund", vector(1, 0), 10)).containsExactly(own);
        assertThat(recall("Ana", "refund", vector(1, 0), 10)).isEmpty();
        assertThat(recall("Ana", null, null, 10)).isEmpty();

        widen(others, vector(1, 0));

        assertThat(recall("ana", "refund", null, 10)).containsExactly(others, own);
        assertThat(recall("bo", "reimbursement", vector(1, 0), 10)).containsExactly(others);
        assertThat(recall("*", null, null, 10)).containsExactly(others);
    }

    @Test
    void withNoQueryItListsTheNewestFirstAndKeepsEqualTexts() throws IOException {
        for (int n = 0; n < 30; n++) {
            write("Same");
            index.refresh();
        }
        widen("0", null);

        assertThat(recall(null))
                .isEqualTo(IntStream.range(0, 10).mapToObj(n -> "" + (29 - n)).toList());
    }

    @Test
    void takesAnyOfTheKindsAndAllOfTheTags() throws IOException {
        String both = write("ana", "s", "note", List.of("a", "b c"), "Refund 1", vector(1, 0));
        String one = write("ana", "s", "procedure", List.of("a"), "Refund 2", vector(1, 0));
        String fact = write("ana", "s", "fact", List.of(), "Refund 3", vector(1, 0));

        assertFound(List.of("fact", "procedure"), List.of(), null, null, one, fact);
        assertFound(List.of(), List.of("a"), null, null, both, one);
        assertFound(List.of(), List.of("a", "b c"), null, null, both);
        assertFound(List.of(), List.of("A"), null, null);
        assertFound(List.of("fact"), List.of("a"), null, null);
    }

    @Test
    void takesAsManyTagsAndWordsAsTheLimitsAllow() throws IOException {
        List<String> tags = IntStream.range(0, 1000).mapToObj(n -> "t" + n).toList();
        String text = String.join(" ", tags);
        String tagged = write("ana", "s", "note", tags, text, null);
        index.refresh();

        assertThat(index.search(new IndexQuery(
                        "ana",
                        text,
                        null,
                        10,
                        10,
                        Instant.EPOCH,
                        false,
                        List.of(),
                        tags,
                        null,
                        null,
                        n -> true,
                        n -> false,
                        null)))
                .extracting(RankedMemory::id)
                .containsExactly(tagged);
    }

    @Test
    void bothTimeBoundsAreStrict() throws IOException {
        for (int n = 0; n < 4; n++) {
            write("Refund " + n, vector(1, 0));
        }
        Instant one = Instant.ofEpochSecond(1);

        assertFound(List.of(), List.of(), one, Instant.ofEpochSecond(3), "2");
        assertFound(List.of(), List.of(), one.minusNanos(1), one.plusNanos(1), "1");
        assertFound(List.of(), List.of(), one, one);
        assertFound(List.of(), List.of(), Instant.MIN, Instant.MAX, "0", "1", "2", "3");
        assertFound(List.of(), List.of(), Instant.MAX, null);
        assertFound(List.of(), List.of(), null, Instant.MIN);
    }

    /** By words, by meaning and with no query alike. */
    private void assertFound(List<String> kinds, List<String> tags, Instant after, Instant before, String... expected)
            throws IOException {
        index.refresh();
        for (String text : new String[] {"refund", "reimbursement", null}) {
            Embedding meaning = "reimbursement".equals(text) ? vector(1, 0) : null;
            IndexQuery query = new IndexQuery(
                    "ana",
                    text,
                    meaning,
                    10,
                    10,
                    Instant.EPOCH,
                    false,
                    kinds,
                    tags,
                    after,
                    before,
                    n -> true,
                    n -> false,
                    null);
            assertThat(index.search(query))
                    .as("query %s", text)
                    .extracting(RankedMemory::id)
                    .containsExactlyInAnyOrder(expected);
        }
    }
}
