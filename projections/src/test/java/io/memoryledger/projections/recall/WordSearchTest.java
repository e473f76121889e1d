package io.memoryledger.projections.recall;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WordSearchTest extends IndexTestBase {
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            退款;               客户要求退款到原卡
            卡;                 客户要求退款到原卡
            返金;               お客様はカードへの返金を希望しています
            カード;             お客様はｶｰﾄﾞへの返金を希望しています
            猫が好き;           猫を飼っている
            환불;               고객이 환불을 요청했습니다
            집;                 집에 갑니다
            บัตร;               ลูกค้าขอคืนเงินเข้าบัตรเดิม
            возвраты;           Клиент просит о возврате
            κάρτα;              Επιστροφή στις ΚΑΡΤΕΣ
            بطاقة;              استرداد إلى البطاقة
            refunding;          Two refunds were made
            CAFE;               Meets at the café
            strasse;            Lives in the Große Straße
            maria;              Maria’s dog
            iphone;             想买iPhone手机
            ACME-42;            Ticket acme-42 is open
            acme;               Ticket ACME-42 is open
            a/b;                Ran an A/B test
            title:x AND (y;     Its title is long
            upload.invalid;     Send it to https://upload.invalid/logs?id=7
            channel;            preferred_channel: email
            [SEP];              Holds [SEP] and <|endoftext|>
            🎉;                 Launch day 🎉
            8007000e;           Failed with 0x8007000E
            7731;               Parcel NL007731X is late
            28500;              Salary is £28,500.00
            28.500;             Earns 28500EUR
            1250000;            Prix : 1 250 000 €
            250000;             ₹2,50,000 saved
            2079460958;         Call (207) 946-0958
            79460958;           Ring +44 20 7946 0958
            030 901820 44;      Fax +49 30 90182044
            555-0132;           Call 4155550132
            7b1e44a9;           Fixed in 7b1e44a90c3d5f6e8a2b4c6d8e0f1a3b5c7d9e0f
            1450;               الإيجار ١٤٥٠
            february;           Due 2028-02-17T09:00Z
            em fevereiro;       Prazo: 17.02.2028
            у лютому;           Due 17/02/2028
            2月;                Due on Feb 17
            2028-05;            Wedding in May
            hôtel;              Dort à l’hôtel
            son birthday;       His son is six
            the who;            Saw The Who
            """)
    void findsAWordInAnyScriptOrForm(String query, String text) throws IOException {
        write("Unrelated gardening notes");
        write("天气晴朗");
        write("วันนี้อากาศดี");
        String wanted = write(text);

        assertThat(recall(query)).containsExactly(wanted);
    }

    @ParameterizedTest
    @ValueSource(strings = {"*", "*:*", "ref*", "refun?", "\"", "\\", "/.*/", "[a TO z]", "", "ـــ"})
    void neverReadsAQueryAsSyntax(String query) throws IOException {
        write("Refund requested");

        assertThat(recall(query)).isEmpty();
    }

    @Test
    void aWordThatOnlyLooksLikeAMonthFindsNoDate() throws IOException {
        write("Due 2028-05-02 or 2028-03-01");

        assertThat(recall("may I see the Mars photos")).isEmpty();
    }

    @Test
    void aRoundAmountIsNotFoundByItsEnd() throws IOException {
        write("Raised 12500000");

        assertThat(recall("2,500,000")).isEmpty();
    }

    @Test
    void aTagIsAWordUnlessItOnlySaysWhoseAMemoryIs() throws IOException {
        String tagged = write("ana", "s", "note", List.of("Tax-Returns", "@agent:clerk"), "Due on the 31st", null);

        assertThat(recall("tax return")).containsExactly(tagged);
        assertThat(recall("agent clerk")).isEmpty();
    }

    @Test
    void aMinusSignExcludesNothing() throws IOException {
        String refund = write("Refund requested");

        assertThat(recall("NOT -refund")).containsExactly(refund);
    }

    @Test
    void wordsThatSayLittleDoNotMakeAMatch() throws IOException {
        write("The cat is on the mat");
        String locale = write("locale: es");

        assertThat(recall("What is the locale?")).containsExactly(locale);
    }

    @Test
    void takesTheLargestTextsQueriesAndTokens() throws IOException {
        String manyWords = IntStream.range(0, 9000).mapToObj(n -> "w" + n).collect(joining(" "));
        String manyCharacters = IntStream.range(0, 20_000)
                .mapToObj(n -> Character.toString(0x4E00 + n))
                .collect(joining());
        String words = write(manyWords);
        String characters = write(manyCharacters);
        String token = write("x".repeat(65_536));
        String compound = write("q-".repeat(32_768));

        assertThat(recall(manyWords.substring(0, 16_384))).containsExactly(words);
        assertThat(recall(manyCharacters.substring(0, 5400))).containsExactly(characters);
        assertThat(recall("x".repeat(16_384))).containsExactly(token);
        assertThat(recall("q-".repeat(8192))).containsExactly(compound);
    }

    @Test
    void longIdsThatDifferOnlyAtTheEndAreToldApart() throws IOException {
        String first = write("f".repeat(100) + "1");
        write("f".repeat(100) + "2");

        assertThat(recall("f".repeat(100) + "1")).containsExactly(first);
    }
}
