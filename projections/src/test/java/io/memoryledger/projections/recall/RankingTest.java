package io.memoryledger.projections.recall;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankingTest extends IndexTestBase {
    @Test
    void anExactIdRanksFirstHoweverOldLongAndFarInMeaning() throws IOException {
        String wanted = write("ACME-42 was refunded. " + "And so on. ".repeat(200), vector(0, 1));
        for (int n = 43; n < 400; n++) {
            write("ana", "busy", "note", List.of(), "Status of ticket ACME-" + n + ": 42 days", vector(1, 0));
        }

        assertThat(recall("ana", "ACME-42", vector(1, 0), 10)).startsWith(wanted);
        assertThat(recall("ana", "what is the status of ticket ACME-42?", vector(1, 0), 10))
                .startsWith(wanted);
    }

    @Test
    void ofEquallyGoodMatchesTheNewerComesFirst() throws IOException {
        String older = write("Lives in Lisbon");
        String newer = write("Lives in Porto");

        assertThat(recall("where does she live")).containsExactly(newer, older);
    }

    @Test
    void aMatchWrittenBesideABetterOneOutranksItsEqual() throws IOException {
        String beside = write("ana", "trip", "note", List.of(), "Budget approved", null);
        String best = write("ana", "trip", "note", List.of(), "Iceland trip budget", null);
        String alone = write("Budget rejected");

        assertThat(recall("Iceland trip budget")).containsExactly(best, beside, alone);
    }

    @Test
    void findsByMeaningAndLeavesOutWhatIsUnrelatedEvenInTheSameSession() throws IOException {
        String close = write("ana", "chat", "note", List.of(), "Is vegetarian", vector(1, 0.2f));
        write("ana", "chat", "note", List.of(), "Drives a van", vector(0.1f, 1));

        assertThat(recall("ana", "diet", vector(1, 0), 10)).containsExactly(close);
    }

    @Test
    void meaningAloneAnswersNoQuestionForAnId() throws IOException {
        String other = write("Fax 02079460111", vector(1, 0));
        String wanted = write("ZX-9981 has shipped", vector(1, 0));

        assertThat(recall("ana", "what is ZX-9981?", vector(1, 0), 10)).containsExactly(wanted);
        assertThat(recall("ana", "0xC0000135", vector(1, 0), 10)).isEmpty();
        assertThat(recall("ana", "mp3", vector(1, 0), 10)).contains(other);
        assertThat(recall("ana", "parcel 4410", vector(1, 0), 10)).contains(other);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
    where does she live;    Lives in Leeds;         Moved to York;              0.8; true
    where does Ada live;    Ada lives in Leeds;     Ada moved to York;          0.8; true
    wo wohnt sie;           Wohnt in Köln;          Ist nach Bonn umgezogen;    0.8; true
    where does she live;    Lives in Leeds;         Moved the sofa;             0.5; false
    where does she live;    Lives in Leeds;         Wants to move to York;      0.8; false
    where does Ada live;    Ada lives in Leeds;     Tom moved to York;          0.8; false
    the wifi password;      Wifi password is tulip; Replaced the wifi router;   0.8; false
    """)
    void aChangeToldInOtherWordsLeads(String query, String older, String newer, float cosine, boolean leads)
            throws IOException {
        String old = write(older, vector(1, 0));
        String change = write(newer, vector(cosine, (float) Math.sqrt(1 - cosine * cosine)));

        assertThat(recall("ana", query, vector(1, 0), 10))
                .containsExactlyElementsOf(leads ? List.of(change, old) : List.of(old, change));
        trusted.add(ordinal(old));
        assertThat(recall("ana", query, vector(1, 0), 10)).startsWith(old);
    }

    @Test
    void aSharedWordIsEnoughWhateverTheVectorsSay() throws IOException {
        String opposite = write("Diet starts on Monday", vector(-1, 0));
        String waiting = write("Diet ends on Friday");
        String close = write("Is vegetarian", vector(1, 0));

        assertThat(recall("ana", "diet plans ahead", vector(1, 0), 10))
                .containsExactlyInAnyOrder(opposite, waiting, close);
    }

    @Test
    void vectorsOfAnotherModelOrSizeAreNeverCompared() throws IOException {
        write("Is vegetarian", Embedding.of("other", new float[] {1, 0}));
        write("Is vegan", vector(1, 0, 0));
        String byWord = write("On a diet", vector(1, 0, 0));

        assertThat(recall("ana", "diet", vector(1, 0), 10)).containsExactly(byWord);
    }

    @Test
    void theNearestOfThousandsOfVectorsIsFound() throws IOException {
        Random random = new Random(1);
        float[] query = new float[384];
        String wanted = write("The one", null);
        for (int n = 0; n < 2000; n++) {
            write("Filler " + n, vector(noisy(query, random)));
        }
        query = noisy(query, random);
        embed(wanted, vector(noisy(query, random)));

        assertThat(recall("ana", "nothing shared", vector(query), 10)).containsExactly(wanted);
    }

    @Test
    void equalTextsCollapseToTheMoreTrustedAndThenTheNewer() throws IOException {
        String oldest = write("Prefers  EMAIL", vector(1, 0));
        write("prefers email", vector(1, 0));
        String newest = write("Prefers email");

        assertThat(recall("ana", "email", vector(1, 0), 10)).containsExactly(newest);
        trusted.add(ordinal(oldest));
        assertThat(recall("ana", "email", vector(1, 0), 10)).containsExactly(oldest);
        withheld.add(ordinal(oldest));
        assertThat(recall("ana", "email", vector(1, 0), 10)).containsExactly(newest);
    }

    @Test
    void equalTextsInDifferentSpacesAreResultsOfTheirOwn() throws IOException {
        String plain = write("Prefers email");
        write("ana", "s", "note", List.of("@shop", "@desk"), "Prefers email", null);
        String both = write("ana", "s", "note", List.of("@desk", "contact", "@shop"), "prefers EMAIL", null);
        String shop = write("ana", "s", "note", List.of("@shop"), "Prefers email", null);

        assertThat(recall("email")).containsExactlyInAnyOrder(plain, both, shop);
    }

    @Test
    void aFloodOfCopiesTakesOnePlace() throws IOException {
        String other = write("A refund was made to the original card");
        String copy = null;
        for (int n = 0; n < 1000; n++) {
            copy = write("Refund");
        }

        assertThat(recall("refund")).containsExactly(copy, other);
    }

    @Test
    void aQuestionAboutADayListsItsMemoriesAndNoOthers() throws IOException {
        String first = write("Bought a kettle");
        String second = write("Rang the plumber");

        assertThat(recall("what did we talk about today?")).containsExactly(second, first);
        assertThat(recall("what did we talk about yesterday?")).isEmpty();
        assertThat(recall("is it sunny today?")).isEmpty();
    }

    @Test
    void withoutVectorsRewordingsStillLeaveRoom() throws IOException {
        String other = write("Aos domingos, depois do almoço em família, joga xadrez com o avô");
        for (String when : "sempre muito bem hoje agora cedo tarde ainda mesmo demais bastante aqui".split(" ", -1)) {
            write("Joga futebol " + when);
        }

        assertThat(recall("o que ele joga?")).hasSize(10).contains(other);
    }

    @Test
    void ageDoesNotCountForAShortQuestionThatTheOldestAnswersBest() throws IOException {
        String oldest = write("Planted a pear", vector(1, 0));
        for (int n = 0; n < 40; n++) {
            write("Planted bulb " + n, vector(1, 0.7f));
        }

        assertThat(recall("ana", "which fruit tree was planted", vector(1, 0), 10))
                .startsWith(oldest);
    }

    @Test
    void aTurnOfOngoingWorkPrefersTheLatestState() throws IOException {
        String old = write("Kitchen budget plan: draft", vector(1, 0, 0));
        String latest = old;
        for (int n = 0; n < 20; n++) {
            latest = write("Kitchen plan, step " + n, vector(1, 0.1f, 0));
        }
        write("Budget for books", vector(0, 0, 1));

        assertThat(recall("ana", "kitchen plan draft", vector(1, 0, 0), 30)).startsWith(old);
        assertThat(recall(
                        "ana",
                        "Good morning! Builders arrive soon, tiles came, walls look dry. Remind me: next step, kitchen budget plan?",
                        vector(1, 0, 0),
                        10))
                .startsWith(latest);
    }

    private static float[] noisy(float[] around, Random random) {
        float[] vector = around.clone();
        for (int i = 0; i < vector.length; i++) {
            vector[i] += (float) random.nextGaussian();
        }
        return vector;
    }
}
