package io.memoryledger.projections.recall;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.projections.language.Question;
import io.memoryledger.projections.recall.TopCandidates.Entry;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scan and its short cut give what Lucene's own query does, over several windows and segments. */
class WordScanTest {
    private static final int MEMORIES = 6_000;
    private static final List<String> WORDS =
            List.of("copper", "walnut", "harbor", "violin", "lantern", "meadow", "falcon", "turnip");

    private static IndexSearcher searcher;

    /** The nth memory is the nth document. */
    @BeforeAll
    static void index() throws IOException {
        Random random = new Random(1);
        IndexWriterConfig config =
                new IndexWriterConfig().setSimilarity(WordSearch.SIMILARITY).setMergePolicy(NoMergePolicy.INSTANCE);
        try (IndexWriter writer = new IndexWriter(new ByteBuffersDirectory(), config)) {
            for (int n = 0; n < MEMORIES; n++) {
                String text = Stream.generate(() -> WORDS.get((int) (Math.pow(random.nextDouble(), 3) * WORDS.size())))
                        .limit(random.nextInt(1, 12))
                        .collect(Collectors.joining(" ", "", " " + n));
                writer.addDocument(Documents.of(memory(n, text), null));
                if (n % 17 == 0) {
                    writer.deleteDocuments(Documents.byId("" + n));
                }
                if (n == 5_000 || n == 5_900) {
                    writer.flush();
                }
            }
            searcher = new IndexSearcher(DirectoryReader.open(writer));
            searcher.setSimilarity(WordSearch.SIMILARITY);
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            copper,                       1,  false, 0
            walnut falcon turnip,         1,  false, 0
            walnut falcon turnip,         10, false, 0
            copper harbor violin lantern, 1,  true,  0
            meadow turnip,                2,  false, 4000
            meadow turnip,                3,  true,  4500
            """)
    void theBestAreThoseOfLucenesDisjunction(String words, int oneEligibleIn, boolean tagged, int after)
            throws IOException {
        IntPredicate eligible = n -> n % oneEligibleIn == 0;
        IndexSearch search = new IndexSearch(
                searcher,
                new IndexQuery(
                        "ana",
                        words,
                        null,
                        10,
                        10,
                        Instant.EPOCH,
                        false,
                        List.of(),
                        tagged ? List.of("seventh") : List.of(),
                        after == 0 ? null : Instant.ofEpochSecond(after),
                        null,
                        eligible,
                        n -> false,
                        null));
        List<Entry> found = new WordSearch(search, new Question(words, Instant.EPOCH)).best(search, Candidates.POOL);

        BooleanQuery.Builder any = new BooleanQuery.Builder();
        for (String term : Words.ofMemory(words)) {
            TermQuery holders = new TermQuery(Documents.byWord(Documents.ownerKey("ana"), term));
            int count = searcher.count(holders);
            float rarity = (float) Math.log(1 + (search.memories() - count + 0.5) / (count + 0.5));
            any.add(new BoostQuery(holders, rarity), Occur.SHOULD);
        }
        List<ScoreDoc> expected = new ArrayList<>(List.of(searcher.search(any.build(), MEMORIES).scoreDocs));
        expected.removeIf(hit -> !eligible.test(hit.doc) || (tagged && hit.doc % 7 != 0) || hit.doc <= after);
        expected.sort(Comparator.comparingDouble((ScoreDoc hit) -> -hit.score).thenComparingInt(hit -> -hit.doc));

        assertThat(found.stream().map(entry -> entry.doc() + ": " + entry.score()))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(expected.stream()
                        .limit(Candidates.POOL)
                        .map(hit -> hit.doc + ": " + hit.score)
                        .toList());
    }

    private static IndexedMemory memory(int n, String text) {
        List<String> tags = n % 7 == 0 ? List.of("seventh") : List.of();
        return new IndexedMemory(
                n, n, "" + n, "ana", false, "s", null, "note", tags, Instant.ofEpochSecond(n), false, text);
    }
}
