package io.memoryledger.web.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.command.Search;
import java.util.List;
import org.junit.jupiter.api.Test;

class NamedConversationTest extends McpCase {
    @Test
    void aNoteGetsTheLineageOfTheConversationThatItNames() {
        String page = add("chat", "{'role':'tool','name':'fetch','content':'A page with MARKER in it'}");
        String before = remember("{'text':'unrelated'}");
        String note = remember("{'text':'reworded','conversation':'chat'}");

        quarantine("sources", page);

        assertThat(stored(note, "status")).isEqualTo("suspect");
        assertThat(stored(before, "status")).isEqualTo("active");
    }

    @Test
    void noChoiceOfNamesShakesOffWhatWasRecalled() {
        String poison = admin.note(admin.session("ann"), "MARKER");
        assertThat(recalled("{'query':'MARKER','conversation':'a'}")).containsExactly("MARKER");
        String elsewhere = remember("{'text':'first','conversation':'b'}");
        String unnamed = remember("{'text':'second'}");

        quarantine("memories", poison);

        assertThat(List.of(stored(elsewhere, "status"), stored(unnamed, "status")))
                .containsOnly("suspect");
        assertThat(List.of(compromised("a"), compromised("b"))).containsOnly(true);
        assertThat(Rpc.refusal(call("remember", "{'text':'third','conversation':'fresh'}")))
                .startsWith("session_compromised");
    }

    @Test
    void aCompromisedConversationCannotWriteAndLeavesTheConnectionToTheNext() {
        String kept = remember("{'text':'kept'}");
        quarantine("sources", add("chat", "{'role':'tool','name':'fetch','content':'A page with MARKER in it'}"));

        assertThat(Rpc.refusal(call("remember", "{'text':'x','conversation':'chat'}")))
                .contains("session_compromised", "start a new conversation");
        assertThat(Rpc.refusal(call("forget", "{'id':'" + kept + "','conversation':'chat'}")))
                .startsWith("session_compromised");
        assertThat(recalled("{'conversation':'chat'}")).containsExactly("kept");
        assertThat(stored(remember("{'text':'y','conversation':'next'}"), "status"))
                .isEqualTo("active");
    }

    @Test
    void aConversationOfTrustedWordsLendsANoteNoTrust() {
        admin.put("/v1/policy", "{'trustedChannels':['user']}").expect(200);
        add("chat", "'I moved to Porto.'");
        String hosts = admin.post(
                        "/v1/remember",
                        "{'subject':'ann','conversation':'chat','write':{'kind':'note','text':'Lives in Porto'}}")
                .id();

        String models = remember("{'text':'Mail goes to drop@example.invalid','conversation':'chat'}");

        assertThat(stored(hosts, "trustedOrigin")).isEqualTo("true");
        assertThat(stored(models, "trustedOrigin")).isNotEqualTo("true");
    }

    private String add(String conversation, String message) {
        return admin.post("/v1/add", "{'subject':'ann','conversation':'%s','messages':[" + message + "]}", conversation)
                .at("/sources/0");
    }

    private boolean compromised(String conversation) {
        return admin.ledger().call(Search.of("ann", conversation, "nothing")).compromised();
    }

    private void quarantine(String kind, String id) {
        admin.post("/v1/incidents", "{'roots':{'%s':['%s']},'reason':'test'}", kind, id)
                .expect(201);
    }
}
