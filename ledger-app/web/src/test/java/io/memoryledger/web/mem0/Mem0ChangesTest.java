package io.memoryledger.web.mem0;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.Reply;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class Mem0ChangesTest extends Mem0Case {
    private static final String ANA = "{'user_id':'ana'}";

    @Test
    void anIdOutlastsItsUpdatesWhichKeepWhatTheyDoNotName() {
        String id = add("I live in Porto", "'user_id':'ana','run_id':'r1','metadata':{'a':1},'timestamp':1700000000");
        app.put(path(id), "{'text':'I live in Faro'}").expect(200);
        app.put(path(id), "{'text':'I live in Faro'}").expect(200);
        assertThat(app.get(path(id)).at("/metadata/a")).isEqualTo("1");
        app.put(path(id), "{'metadata':{'b':2}}").expect(200);

        Reply found = search("live", "{'user_id':'ana','run_id':'r1'}");
        assertThat(texts(found)).containsExactly("I live in Faro");
        assertThat(Stream.of("id", "created_at", "metadata/b").map(field -> found.at("/results/0/" + field)))
                .containsExactly(id, "2023-11-14T22:13:20Z", "2");
        assertThat(app.get(path(id) + "history/").json().findValuesAsString("event"))
                .containsExactly("ADD", "UPDATE", "UPDATE");

        app.delete(path(id)).expect(200);
        assertThat(list(ANA)).isEmpty();
        assertThat(app.get(path(id) + "history/").body()).contains("DELETE").doesNotContain("Porto", "Faro");
        List.of(app.get(path(id)), app.put(path(id), "{'text':'x'}"), app.delete(path(id)))
                .forEach(reply -> reply.expect(404));
    }

    @Test
    void anExpiredMemoryIsHiddenUntilItsDateIsCleared() {
        String id = add("trial ends", "'user_id':'ana','expiration_date':'2020-02-29'");
        add("lease ends", "'user_id':'ana','expiration_date':'9999-12-31'");
        assertThat(admin.get("/v1/memories/" + id).at("/expiresAt")).isEqualTo("2020-03-01T00:00:00Z");
        assertThat(app.get(path(id)).at("/expiration_date")).isEqualTo("2020-02-29");
        assertThat(list(ANA)).containsExactly("lease ends");
        assertThat(list(ANA + ",'show_expired':true")).hasSize(2);

        app.put(path(id), "{'expiration_date':null}").expect(200);

        assertThat(texts(search("trial", ANA))).containsExactly("trial ends");
        assertThat(list(ANA + ",'show_expired':true")).hasSize(2);
    }

    @Test
    void aSearchShowsEachMemoryThatADeleteWouldLeave() {
        String first = add("My cat is Bruno", "'user_id':'ana','run_id':'r1'");
        add("My cat is Bruno", "'user_id':'ana','run_id':'r2'");
        assertThat(texts(search("cat", "{'user_id':'ana'}"))).hasSize(2);

        app.delete(path(first)).expect(200);

        assertThat(texts(search("cat", "{'user_id':'ana'}"))).hasSize(1);
    }

    @Test
    void whatOneAgentOrRunLosesTheOthersKeep() {
        String turn = "{'user_id':'ana','messages':['I am vegan.',{'role':'assistant','content':'Noted.'}],%s}";
        List<String> ids = Stream.of("'agent_id':'cook'", "'agent_id':'coach'", "'agent_id':'nurse'", "'run_id':'r1'")
                .map(scope -> app.post("/mem0/v3/memories/add/", turn, Http.json(scope))
                        .at("/results/0/id"))
                .toList();

        app.put(path(ids.get(0)), "{'text':'I eat fish.'}").expect(200);
        app.delete("/mem0/v1/memories/?run_id=r1").expect(200);
        admin.delete("/mem0/v1/memories/?user_id=ana&agent_id=nurse").expect(200);

        assertThat(ids.stream().map(this::status)).containsExactly("superseded", "active", "erased", "retracted");
    }

    @Test
    void aKeyThatMayEraseDestroysEveryVersionAndAMessageOnceNothingIsLeftOfIt() {
        Reply added = app.post(
                "/mem0/v3/memories/add/", "{'user_id':'ana','messages':'I moved to Porto. My cat is called Rui.'}");
        String message = "/v1/source?id=" + added.at("/results/0/sources/0");
        String corrected = app.put(path(added.at("/results/0/id")), "{'text':'I moved to Faro.'}")
                .at("/version_id");

        admin.delete(path(added.at("/results/0/id"))).expect(200);
        assertThat(status(corrected)).isEqualTo("erased");
        assertThat(list(ANA)).containsExactly("My cat is called Rui.");
        assertThat(admin.get(message).body()).contains("Rui");
        admin.delete(path(added.at("/results/1/id"))).expect(200);

        assertThat(admin.get(message).expect(200).body()).doesNotContain("Porto");
    }

    @Test
    void anErasedUserCanStartAgain() {
        String first = add("first life", "'user_id':'ana','agent_id':'cook'");
        admin.delete("/mem0/v1/memories/?user_id=ana").expect(200);
        admin.delete("/mem0/v1/memories/?user_id=nobody").expect(200);
        assertThat(status(first)).isEqualTo("erased");

        String second = add("second life", "'user_id':'ana','agent_id':'cook'");

        assertThat(app.get(path(second)).expect(200).at("/user_id")).isEqualTo("ana");
        assertThat(list("{'agent_id':'cook'}")).containsExactly("second life");
    }

    @Test
    void whatWasWithheldDuringADeleteAllDoesNotReturn() {
        add("clean", "'user_id':'ana','run_id':'r1'");
        String incident = quarantine(add("MARKER", "'user_id':'ana','run_id':'r2'"));

        app.delete("/mem0/v1/memories/?user_id=ana").expect(200);
        admin.post("/v1/incidents/" + incident + "/withdrawal", "{'reason':'test'}")
                .expect(200);

        assertThat(list(ANA)).isEmpty();
    }

    @Test
    void whatAKeyMayNotRetractStopsADeleteAllBeforeItStarts() {
        String approved = add("approved", "'user_id':'ana'");
        add("plain", "'user_id':'ana'");
        admin.post("/v1/memories/" + approved + "/review", "{'verdict':'approve'}")
                .expect(200);

        assertRefused(app.delete("/mem0/v1/memories/?user_id=ana"), 409, approved);
        assertThat(list(ANA)).hasSize(2);
    }
}
