package io.memoryledger.engine.index;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Write;
import io.memoryledger.embeddings.BundledEmbedder;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** With the bundled model. Each case has a subject of its own, so that one node serves many. */
class EverydayRecallTest extends RecallTestBase {
    private static final String REPORT = Stream.of("roof", "boiler", "car park", "lift", "fence", "lobby")
            .map(part -> "The caretaker reported on the state of the " + part
                    + ". The board asked for two more estimates before it decides on the " + part + ". ")
            .collect(joining());

    private final SoftAssertions softly = new SoftAssertions();
    private int subjects;

    private void startWithTheModel() {
        start(withWords().withEmbeddings(EmbeddingSource.of(new BundledEmbedder())));
    }

    /** The texts that come back, of notes that were written oldest first. */
    private List<String> ask(String query, String... notes) {
        String subject = "subject-" + subjects++;
        node.admin()
                .call(new WriteMemories(
                        session(subject), Stream.of(notes).map(Write::note).toList()));
        awaitIndex();
        return node.admin().call(Recall.of(session(subject), query)).memories().stream()
                .map(Memory::text)
                .toList();
    }

    @Test
    void theBundledModelAnswersEverydayQuestions() {
        startWithTheModel();
        theNewerAnswerLeads();
        rewordingsLeaveRoom();
        oneSentenceOfALongTextIsFound();
        anUnrelatedQuestionInAnotherLanguageFindsNothing();
        aShortQueryIsNotCloseToEveryShortNote();
        softly.assertAll();
    }

    private void theNewerAnswerLeads() {
        for (String[] each : new String[][] {
            {"which database do we use?", "The database is MySQL", "The database is PostgreSQL 16 on the new cluster"},
            {"who is her manager", "Her manager is Tom", "Since the reorganisation her manager is Priya Raman"},
            {"where does the user live?", "Lives in Leeds", "Now lives in a small flat in Glasgow"},
            {"where do I live?", "I live in Leeds", "I moved to Cardiff"},
            {"what car does he have", "Drives a Toyota", "Bought a blue Honda Civic"},
            {"Wo ist das Büro?", "Das Büro ist in Köln", "Das Büro ist jetzt in Bonn, Haus 4"}
        }) {
            softly.assertThat(ask(each[0], each[1], each[2])).startsWith(each[2]);
        }
        softly.assertThat(ask("what does Maria eat", "Maria is a vegetarian", "Maria has a blue bicycle"))
                .startsWith("Maria is a vegetarian");
        softly.assertThat(ask("dentist in March", "Dentist on 2028-03-11", "Dentist on 2028-11-03"))
                .startsWith("Dentist on 2028-03-11");
    }

    private void aShortQueryIsNotCloseToEveryShortNote() {
        String[] notes = {"Part AB1234X", "IBAN DE89 3704 0044 0532 0130 00", "Drives a Honda Civic"};
        softly.assertThat(ask("car", notes)).containsExactly(notes[2]);
        softly.assertThat(ask("hi", notes)).isEmpty();
    }

    private void rewordingsLeaveRoom() {
        Stream<String> tennis = Stream.of(
                        "Likes to play",
                        "Enjoys playing",
                        "Loves to play",
                        "Often plays",
                        "Is keen to play",
                        "The user plays",
                        "Regularly plays",
                        "Is fond of playing",
                        "Happily plays",
                        "Prefers to play",
                        "Always wants to play",
                        "Really likes playing",
                        "Tends to play")
                .map(start -> start + " the sport of tennis");
        softly.assertThat(ask(
                        "what sport does the user play",
                        Stream.concat(Stream.of("Is in a rowing club"), tennis).toArray(String[]::new)))
                .hasSize(10)
                .contains("Is in a rowing club");
    }

    private void oneSentenceOfALongTextIsFound() {
        String sentence = "She cannot sleep on aeroplanes. ";
        for (String text : List.of(REPORT + sentence, REPORT + sentence + REPORT, REPORT.replace(".", "") + sentence)) {
            softly.assertThat(ask("insomnia during flights", text, "Collects stamps"))
                    .containsExactly(text);
        }
        softly.assertThat(ask(REPORT + "Does she keep any pets?", "Has two cats and a terrier", "Collects stamps"))
                .contains("Has two cats and a terrier");
    }

    private void anUnrelatedQuestionInAnotherLanguageFindsNothing() {
        for (String[] each : new String[][] {
            {
                "Qual é a previsão do tempo para hoje?",
                "onde ela trabalhava?",
                "A Rita trabalha no hospital de Braga",
                "O carro está na oficina",
                "Gosta de pão com queijo"
            },
            {
                "¿Cuál es el precio del oro?",
                "¿cuándo son las reuniones?",
                "La reunión es el lunes",
                "Vive en el centro de Lima",
                "Prefiere correr temprano"
            },
            {
                "Wann beginnt das Konzert?",
                "Wo sind die Rechnungen?",
                "Die Rechnung ist bezahlt",
                "Das Kind hat einen Hund",
                "Trinkt keinen Kaffee"
            },
            {
                "Jaka jest cena złota?",
                "Gdzie mieszka brat?",
                "Mój brat jest w Krakowie",
                "Lubi jeździć na rowerze",
                "To jest nowy dom"
            },
            {
                "Kanada'nın başkenti neresi?",
                "Hangi bankada?",
                "Bankada çalışıyor",
                "Sabahları koşmayı sever",
                "Çayı şekersiz içer"
            },
            {
                "Яка погода буде на вихідних у місті?",
                "Що з квартирою?",
                "Вона живе у новій квартирі",
                "Це буде її перша робота",
                "На сніданок їсть кашу"
            },
            {"明日の天気はどうなっていますか", "犬の名前は何ですか", "犬を飼っています", "毎日電車で通勤しています", "母は料理が得意です"},
            {"我的护照在哪里？", "他喝什么茶", "他每天早上喝绿茶", "我的妹妹在上海工作", "周末去爬山"},
            {"내일 날씨는 어떻습니까?", "고양이가 있습니까?", "고양이를 키우고 있습니다", "서울에서 일하고 있습니다", "커피는 마시지 않습니다"}
        }) {
            softly.assertThat(ask(each[0], each[2], each[3], each[4]))
                    .as(each[0])
                    .isEmpty();
            softly.assertThat(ask(each[1], each[2], each[3], each[4]))
                    .as(each[1])
                    .containsExactly(each[2]);
        }
    }

    @Test
    void anOlderClaimedTimeCountsForOrderAndFiltersAndALaterOneDoesNot() {
        start(withWords());
        String session = session("ana");
        Instant then = Instant.parse("2019-05-06T07:08:09Z");
        String postdated = node.admin()
                .call(new WriteMemory(
                        session, Write.note("Works at Aster").claiming(null, Instant.parse("2999-01-01T00:00:00Z"))))
                .id();
        String current = write("Works at Birch and Sons");
        String imported = node.admin()
                .call(new WriteMemory(session, Write.note("Works at Cedar").claiming(null, then)))
                .id();

        assertThat(recall("where does she work?")).containsExactly(current, postdated, imported);
        assertThat(node.admin().call(Recall.of(session, "Cedar")).context())
                .contains("\"claimedAt\":\"2019-05-06T07:08:09");
        Instant later = then.plusSeconds(1);
        assertThat(recall(new Recall(session, null, null, List.of(), List.of(), null, later)))
                .containsExactly(imported);
        assertThat(recall(new Recall(session, "work", null, List.of(), List.of(), later, null)))
                .containsExactly(current, postdated);
    }

    @Test
    void trustedMemoriesOutlastAFloodOfNotesARerankerAndABudget() {
        start(withWords().withEmbeddings(EmbeddingSource.OFF.rerankedBy((query, texts) -> texts.stream()
                .map(text -> text.contains("gold") ? -9f : 9f)
                .toList())));
        node.admin().call(new SetPolicy(Policy.parse("{\"facts\": {\"tier\": {}}, \"trustedChannels\": [\"user\"]}")));
        node.admin()
                .call(RegisterSource.of("crm", "Account")
                        .withField("tier", "gold")
                        .about("ana"));
        String session = node.admin()
                .call(new OpenSession("ana", List.of("crm"), List.of()))
                .id();
        node.admin()
                .call(RegisterSource.of("said", "I am on the gold tier")
                        .via("user")
                        .about("ana"));
        node.admin().call(new ReadSource(session, "said"));
        String quote = node.admin()
                .call(new WriteMemory(session, Write.quote("said", "I am on the gold tier")))
                .id();
        node.admin().call(new ReadSource(session, "crm"));
        String fact = node.admin()
                .call(new WriteMemory(session, Write.fact("crm", "tier", "gold")))
                .id();
        node.admin()
                .call(new WriteMemories(
                        session,
                        IntStream.range(0, 450)
                                .mapToObj(n -> Write.note("support tier tier " + n))
                                .toList()));

        assertThat(recall("support tier")).hasSize(10).contains(fact, quote);
        assertThat(recall(Recall.of(session, "support tier").atMost(2)))
                .hasSize(2)
                .endsWith(fact);
        assertThat(recall(Recall.of(session, "support tier").withinTokens(350)))
                .hasSizeBetween(2, 4)
                .containsAnyOf(fact, quote);
        assertThat(node.admin().call(Recall.of(session, "tier").withinTokens(5)))
                .isEqualTo(new Recall.Recalled(List.of(), "", 10));
        assertThat(node.admin()
                        .call(Search.of("ana", "chat", "tier").withinTokens(5))
                        .omitted())
                .isEqualTo(10);
    }
}
