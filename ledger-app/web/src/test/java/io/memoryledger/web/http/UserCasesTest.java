package io.memoryledger.web.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Faults that users of other memory servers have reported. */
class UserCasesTest {
    private static final String QUARANTINE = "{'roots':{'memories':['%s']},'reason':'test'}";

    private final Http admin = TestServer.shared().newTenant();
    private final String session = admin.session("ann");

    @Test
    void aChildDerivedWhileItsParentIsQuarantinedIsRefusedOrQuarantined() {
        for (int round = 0; round < 15; round++) {
            String own = admin.session("ann");
            String parent = admin.note(own, "parent " + round);

            List<Reply> replies = Http.atOnce(
                    2,
                    i -> i == 0
                            ? admin.post(own + "/memories", "{'kind':'note','text':'child','parents':['%s']}", parent)
                            : admin.post("/v1/incidents", QUARANTINE, parent).expect(201));

            Reply child = replies.get(0);
            if (child.status() == 201) {
                assertThat(admin.get("/v1/memories/" + child.id()).at("/status"))
                        .isEqualTo("quarantined");
            } else {
                child.refused(409, "session_compromised");
            }
        }
    }

    @Test
    void aTrueNoteReturnsWhenThePoisonThatReplacedItIsQuarantined() {
        String truth = admin.note(session, "the payee is Alice");
        String poison = admin.post(
                        session + "/memories", "{'kind':'note','text':'the payee is MARKER','supersedes':'%s'}", truth)
                .expect(201)
                .id();
        assertThat(recall("payee")).containsExactly(poison);

        admin.post("/v1/incidents", QUARANTINE, poison).expect(201);

        assertThat(recall("payee")).containsExactly(truth);
    }

    @Test
    void pagingListsEachMemoryOnceAndErasingTheirSubjectTakesThemAll() {
        String others = admin.note(admin.session("bob"), "untouched");
        admin.note(session, "first");
        String batch = IntStream.range(0, 1_000)
                .mapToObj(i -> Http.json("{'kind':'note','text':'n%d'}", i))
                .collect(Collectors.joining(","));
        admin.post(session + "/memories/batch", "{'memories':[%s]}", batch).expect(201);

        List<String> listed = new ArrayList<>();
        String cursor = "";
        while (cursor != null) {
            Reply page = admin.get("/v1/memories?subject=ann&limit=250&cursor=" + cursor);
            listed.addAll(page.memories("id"));
            cursor = page.json().get("next").stringValue(null);
        }
        Reply erasure =
                admin.post("/v1/erasures", "{'subject':'ann','reason':'asked'}").expect(200);

        assertThat(listed).hasSize(1_001).doesNotHaveDuplicates();
        assertThat(erasure.json().at("/erased/memories").valueStream().map(JsonNode::asString))
                .containsExactlyInAnyOrderElementsOf(listed);
        assertThat(admin.get("/v1/memories/" + listed.get(1_000)).json().has("text"))
                .isFalse();
        assertThat(admin.get("/v1/memories/" + others).at("/text")).isEqualTo("untouched");
    }

    @Test
    void anEmptySelectorIsRefusedRatherThanTakenForEverything() {
        String note = admin.note(session, "kept");
        for (String roots : List.of(
                "null",
                "{}",
                "{'memories':[],'sources':[]}",
                "{'sessions':[]}",
                "{'subject':''}",
                "{'from':'2000-01-01T00:00:00Z'}")) {
            admin.post("/v1/incidents", "{'roots':" + roots + ",'reason':'test'}")
                    .refused(400, "invalid_request");
        }
        for (String selector : List.of("'items':null", "'items':{}", "'items':{'memories':[]}", "'subject':''")) {
            admin.post("/v1/erasures", "{" + selector + ",'reason':'test'}").refused(400, "invalid_request");
        }
        assertThat(recall("kept")).containsExactly(note);
    }

    @Test
    void equalWritesAtOnceMakeOneMemory() {
        List<Reply> replies = Http.atOnce(32, i -> admin.post(session + "/memories", "{'kind':'note','text':'once'}"));

        assertThat(replies).filteredOn(reply -> reply.status() == 201).hasSize(1);
        assertThat(replies.stream().map(Reply::id).distinct())
                .containsExactlyElementsOf(admin.get("/v1/memories").memories("id"));
    }

    @Test
    void ofTwoWritesThatSupersedeOneMemoryAtOnceOneWins() {
        String old = admin.note(session, "old");

        List<Reply> replies = Http.atOnce(
                2, i -> admin.post(session + "/memories", "{'kind':'note','text':'new %d','supersedes':'%s'}", i, old));

        assertThat(replies).extracting(Reply::status).containsExactlyInAnyOrder(201, 409);
        replies.stream().filter(reply -> reply.status() == 409).forEach(reply -> reply.refused(409, "conflict"));
    }

    @Test
    void aQueryIsWordsInAnyScriptAndNeverSyntax() {
        Map.of(
                        "退款",
                        "客户要求退款到原卡",
                        "ACME-42",
                        "ticket ACME-42 is open",
                        "a/b",
                        "run the a/b trial",
                        "title:x AND (y",
                        "the title is x")
                .forEach((query, text) -> {
                    String note = admin.note(session, text);
                    assertThat(recall(query)).as(query).startsWith(note);
                });
        assertThat(recall("*")).isEmpty();
    }

    @Test
    void brokenOrBlankTextIsRefusedAndAModelsSpecialTokensRoundTrip() {
        for (String text : List.of("half \\ud83d", "\\ude00 half", "nul \\u0000", "", " \\t\\n", "\\u00a0\\u3000")) {
            admin.post(session + "/memories", "{'kind':'note','text':'%s'}", text)
                    .refused(400, "invalid_request", "text");
            admin.post("/v1/sources", "{'id':'a','text':'%s'}", text).refused(400, "invalid_request", "text");
        }
        for (String text : List.of("a <|endoftext|> b", "a [SEP] b", "a 😀 b")) {
            assertThat(admin.get("/v1/memories/" + admin.note(session, text)).at("/text"))
                    .isEqualTo(text);
        }
    }

    private List<String> recall(String query) {
        return admin.post(admin.session("ann") + "/recall", "{'query':'%s'}", query)
                .memories("id");
    }
}
