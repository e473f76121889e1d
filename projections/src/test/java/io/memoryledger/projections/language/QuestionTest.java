package io.memoryledger.projections.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuestionTest {
    /** A Wednesday. */
    private static final Instant NOW = Instant.parse("2028-03-15T10:00:00Z");

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
    What did I tell you yesterday?;   2028-03-14; 2028-03-15; true
    today's notes;                    2028-03-15; 2028-03-16; true
    what did we discuss last week;    2028-03-06; 2028-03-13; true
    anything from three days ago?;    2028-03-12; 2028-03-13; true
    what did I say on Monday;         2028-03-13; 2028-03-14; true
    O que eu disse hoje?;             2028-03-15; 2028-03-16; true
    ¿Qué dije ayer?;                  2028-03-14; 2028-03-15; true
    Qu'est-ce que j'ai dit aujourd'hui ?; 2028-03-15; 2028-03-16; true
    Was habe ich gestern gesagt?;     2028-03-14; 2028-03-15; true
    Що я казав сьогодні?;             2028-03-15; 2028-03-16; true
    Что я говорил вчера?;             2028-03-14; 2028-03-15; true
    今日は何を言いましたか;           2028-03-15; 2028-03-16; true
    我昨天说了什么;                   2028-03-14; 2028-03-15; true
    오늘 내가 뭐라고 말했지?;         2028-03-15; 2028-03-16; true
    what did I spend last month;      2028-02-01; 2028-03-01; false
    今日の天気は;                     2028-03-15; 2028-03-16; false
    """)
    void findsThePeriodAndWhetherThereIsATopic(String text, LocalDate first, LocalDate next, boolean all) {
        Question question = new Question(text, NOW);

        assertThat(question.period()).contains(Period.of(first, next));
        assertThat(question.asksForAllOfItsPeriod()).isEqualTo(all);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Has a son",
                "Flight to Los Angeles via Las Vegas",
                "Likes café au lait",
                "kubectl rollout nginx",
                "war museum hat sale",
                "locale: es",
                "José's résumé",
                "Loves phở",
                "Enjoys crème brûlée",
                "Trip: Rio de Janeiro"
            })
    void terseEnglishIsNotTakenForAnotherLanguage(String text) {
        assertThat(Language.isNotEnglish(text)).isFalse();
    }
}
