package io.memoryledger.web.mem0;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.web.http.Reply;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class Mem0FiltersTest extends Mem0Case {
    @Test
    void searchAndGetAllAgreeOnEveryFilter() {
        add(
                "tea one",
                "'user_id':'ana','agent_id':'cook','metadata':{'n':1,'place':'Porto','on':['a','b']},'timestamp':1700000000");
        add(
                "tea two",
                "'user_id':'ana','agent_id':'coach','run_id':'r1','metadata':{'n':2.0,'place':'Lisbon'},'timestamp':1700100000");
        add("tea three", "'user_id':'ana','app_id':'web'");
        add("tea four", "'user_id':'bo','agent_id':'cook'");
        """
        {} one two three
        {'agentId':'cook'} one
        {'agent_id':'*'} one two
        {'agent_id':null} three
        {'agent_id':{'ne':'cook'}} two three
        {'agent_id':{'in':['coach','none']}} two
        {'run_id':'r1','agent_id':'cook'}
        {'OR':[{'app_id':'web'},{'run_id':'r1'}]} two three
        {'NOT':[{'app_id':'web'},{'run_id':'r1'}]} one
        {'user_id':'bo'}
        {'metadata':{'place':'Porto'}} one
        {'metadata':{'n':2}} two
        {'metadata':{'n':{'gte':1,'lt':2}}} one
        {'metadata':{'n':{'nin':[1]}}} two three
        {'metadata':{'place':{'icontains':'LIS'}}} two
        {'metadata':{'place':{'contains':'LIS'}}}
        {'metadata':{'on':{'contains':'b'}}} one
        {'AND':[{'metadata':{'place':'Porto'}},{'metadata':{'place':'Lisbon'}}]}
        {'created_at':{'lte':'2023-11-14'}} one
        {'created_at':{'gt':'2023-11-14','lt':'2024-01-01T00:00:00'}} two
        {'keywords':'THREE'} three
        """.lines().map(line -> line.split(" ")).forEach(words -> {
            String filters = "{'AND':[{'user_id':'ana'}," + words[0] + "]}";
            List<String> expected =
                    Stream.of(words).skip(1).map(word -> "tea " + word).toList();
            assertThat(list(filters)).as(filters).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(texts(search("tea", filters))).as(filters).containsExactlyInAnyOrderElementsOf(expected);
        });
    }

    @Test
    void aFilterFindsItsMatchBehindAnyNumberOfBetterOnes() {
        add("a long note that only mentions tea in passing", "'user_id':'ana','metadata':{'n':7}");
        String many = IntStream.range(0, 300).mapToObj(i -> "'tea " + i + "'").collect(Collectors.joining(","));
        app.post("/mem0/v3/memories/add/", "{'user_id':'ana','infer':false,'messages':[" + many + "]}")
                .expect(200);

        assertThat(texts(search("tea", "{'user_id':'ana','metadata':{'n':{'gt':5}}}")))
                .hasSize(1);
        Set<String> paged = new HashSet<>();
        for (int page = 1; page <= 4; page++) {
            Reply reply = app.post("/mem0/v3/memories/?page=" + page, "{'filters':{'user_id':'ana'}}");
            assertThat(reply.at("/count")).isEqualTo("301");
            assertThat(reply.json().get("next").isNull()).isEqualTo(page == 4);
            paged.addAll(texts(reply));
        }
        assertThat(paged).hasSize(301);
    }

    @Test
    void anAgentOrARunAloneFindsItsUsersButOneSearchNeverMixesThem() {
        add("tea for ana", "'user_id':'ana','agent_id':'cook','run_id':'r1'");
        add("tea for bo", "'user_id':'bo','agent_id':'cook'");
        String own = add("tea for nobody", "'agent_id':'cook'");

        assertThat(list("{'agent_id':'cook'}")).hasSize(3);
        assertThat(texts(search("tea", "{'run_id':'r1'}"))).containsExactly("tea for ana");
        assertThat(texts(search("tea", "{'agent_id':'cook','user_id':null}"))).containsExactly("tea for nobody");
        assertThat(app.get(path(own)).json().get("user_id").isNull()).isTrue();
        assertRefused(search("tea", "{'agent_id':'cook'}"), 400, "across users");
    }

    @Test
    void whatIsNotSupportedIsRefusedByNameAndStoresNothing() {
        long events = admin.events();
        Map.of(
                        "{'user_id':'ana','categories':['x']}", "categories",
                        "{'user_id':'ana','metadata':{'n':{'between':[1,2]}}}", "between",
                        "{'user_id':{'gt':'a'}}", "gt",
                        "{'user_id':'ana','created_at':{'gte':'soon'}}", "created_at",
                        "{'user_id':'*'}", "name a user_id",
                        "{'OR':[{'user_id':'ana'},{'metadata':{'a':1}}]}", "name a user_id",
                        "{'user_id':'mem0:agent:cook'}", "user_id")
                .forEach((filters, name) -> assertRefused(search("tea", filters), 400, name));
        for (String option :
                List.of("'rerank':true", "'threshold':0.7", "'show_expired':true", "'top_k':0", "'fields':['hash']")) {
            assertRefused(search("tea", "{'user_id':'ana'}," + option), 400, option.substring(1, 6));
        }
        for (String option :
                List.of("'custom_instructions':'x'", "'immutable':true", "'timestamp':1700000000000", "'metadata':7")) {
            assertRefused(
                    app.post("/mem0/v3/memories/add/", "{'user_id':'ana','messages':'I like tea.'," + option + "}"),
                    400,
                    option.substring(1, 8));
        }
        assertRefused(
                app.post(
                        "/mem0/v3/memories/add/",
                        "{'user_id':'ana','messages':['I like tea.',{'role':'user','content':'x','mood':1}]}"),
                400,
                "messages[1].mood");
        assertRefused(app.post("/mem0/v3/memories/add/", "{'messages':'I like tea.'}"), 400, "user_id");
        assertRefused(app.get("/mem0/v1/entities/"), 400, "/v1/entities/");
        for (String query : List.of("", "?user_id=", "?user_id=*", "?user_id=ana&run_id=", "?user_id=ana&user=bo")) {
            assertRefused(app.delete("/mem0/v1/memories/" + query), 400, "");
        }
        assertThat(admin.events()).isEqualTo(events);
    }
}
