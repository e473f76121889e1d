package io.memoryledger.server.imports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.memoryledger.api.Json;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.Forget;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.query.GetSource;
import io.memoryledger.api.query.ListMemories;
import io.memoryledger.api.query.ListSources;
import io.memoryledger.server.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ConversationImportTest {
    private static final String CHATGPT = """
            [{'title':'Moving','create_time':1600000000.5,'conversation_id':'c1','current_node':'e','mapping':{
              'e':{'parent':'d','children':[],'message':{'author':{'role':'assistant'},'content':{'content_type':'text','parts':['Pack a coat.']}}},
              'root':{'parent':null,'children':['a'],'message':null},
              'a':{'parent':'root','children':['old','b'],'message':{'author':{'role':'user'},
                   'metadata':{'is_visually_hidden_from_conversation':true},
                   'content':{'content_type':'user_editable_context','user_profile':'I teach chemistry.'}}},
              'old':{'parent':'a','children':[],'message':{'author':{'role':'user'},'content':{'content_type':'text','parts':['I moved to Faro.']}}},
              'b':{'parent':'a','children':['c'],'message':{'author':{'role':'user'},'create_time':1.7e9,
                   'content':{'content_type':'multimodal_text','parts':[{'asset_pointer':'file-1'},'I moved to Braga.']}}},
              'c':{'parent':'b','children':['d'],'message':{'author':{'role':'tool','name':'web'},
                   'content':{'content_type':'tether_quote','url':'https://page.invalid/','text':'Braga is rainy.'}}},
              'd':{'parent':'c','children':['e'],'message':{'author':{'role':'user'},
                   'metadata':{'is_visually_hidden_from_conversation':true},'content':{'content_type':'text','parts':['The app wrote this.']}}}}}]
            """;
    private static final String CLAUDE = """
            [{'uuid':'u1','name':'','chat_messages':[]},
             {'uuid':'u2','name':'Lease','chat_messages':[
              {'sender':'human','created_at':'2024-03-01T10:00:00.000000Z','text':'My lease ends in June.',
               'content':[{'type':'text','text':'My lease ends in June.'}],
               'attachments':[{'file_name':'lease.txt','extracted_content':'The tenant pays for water.'}],'files':[]},
              {'sender':'assistant','text':'','content':[{'type':'thinking','thinking':'Hm.'},
               {'type':'tool_use','name':'search','input':{'q':'lease'}},
               {'type':'tool_result','name':'search','content':[{'type':'knowledge','text':'Notice takes a month.'}]},
               {'type':'text','text':'Give notice in May.'}]},
              {'sender':'human','text':'I keep two parrots.'}]}]
            """;
    private static final String BLOCKS =
            "[{'label':'human','value':'Never serve:\\n- shellfish','updated_at':'2025-02-03T00:00:00'},{'label':'empty','value':''}]";
    private static final String AGENT = """
            'name':'helper','tool_exec_environment_variables':{'KEY':'MARKER-SECRET'},'messages':[
              {'role':'system','created_at':'2025-02-01T00:00:00Z','content':[{'type':'text','text':'You are an agent.'}]},
              {'role':'user','content':[{'type':'text','text':'{~type~:~heartbeat~,~reason~:~A timer ran out.~}'}]},
              {'role':'user','content':[{'type':'text','text':'{~type~:~user_message~,~message~:~I play the oboe.~}'}]},
              {'role':'assistant','content':[],'tool_calls':[{'id':'1','function':{'name':'send_message','arguments':'{}'}}]},
              {'role':'tool','name':'send_message','content':'Sent.'}]
            """.replace("~", "\\'");

    private final Cli ledger = Cli.ofNewTenant();

    @TempDir
    Path folder;

    @Test
    void chatGptsCurrentBranchComesInWithOnlyTheUsersWordsAsMemories() throws IOException {
        Path file = file(CHATGPT);

        assertThat(counts(file)).containsExactly(6, 0, 1);

        assertThat(memories())
                .extracting(Memory::text, Memory::claimedAt)
                .containsExactlyInAnyOrder(
                        tuple("I teach chemistry.", Instant.ofEpochMilli(1_600_000_000_500L)),
                        tuple("I moved to Braga.", Instant.ofEpochSecond(1_700_000_000)));
        assertThat(sources())
                .contains("tool:web Braga is rainy.", "tool:hidden The app wrote this.", "assistant Pack a coat.");
        assertThat(counts(file)).containsExactly(0, 6, 1);
    }

    @Test
    void claudesFilesAndToolResultsAreSourcesAndNoMemories() throws IOException {
        assertThat(counts(file(CLAUDE))).containsExactly(6, 0, 0);

        assertThat(memories())
                .extracting(Memory::text)
                .containsExactlyInAnyOrder("My lease ends in June.", "I keep two parrots.");
        assertThat(sources())
                .contains("tool:attachment The tenant pays for water.", "tool:search Notice takes a month.");
    }

    @Test
    void everyLayoutOfALettaFileGivesTheSameNotesAndMessages() throws IOException {
        String current = "{'agents':[{" + AGENT + "}],'blocks':" + BLOCKS + ",'files':[],'tools':[]}";

        assertThat(counts(file(current))).containsExactly(4, 0, 0);

        assertThat(memories())
                .extracting(Memory::text)
                .containsExactlyInAnyOrder("human: Never serve: shellfish", "I play the oboe.");
        assertThat(sources().toString()).doesNotContain("MARKER-SECRET", "timer");
        assertThat(counts(file("{'core_memory':" + BLOCKS + "," + AGENT + "}"))).containsExactly(0, 4, 0);
        String twiceEncoded = Json.STRICT.writeValueAsString(ImportFileCase.json(current));
        assertThat(counts(Files.writeString(folder.resolve("helper.af"), twiceEncoded)))
                .containsExactly(0, 4, 0);
    }

    @Test
    void importingAgainBringsBackNothingThatWasForgotten() throws IOException {
        Path file = file("[{'uuid':'u','chat_messages':[{'sender':'human','text':'My locker is the third one.'}]}]");
        counts(file);
        ledger.client().call(new Forget("ana", null, memories().get(0).id()));

        assertThat(counts(file)).containsExactly(0, 1, 0);
        assertThat(memories()).isEmpty();
    }

    @Test
    void aLongConversationComesInPartsOnceAndKeepsItsLineage() throws IOException {
        String turns = IntStream.range(0, 1_100)
                .mapToObj(i -> ",{'sender':'assistant','text':'Step " + i + "'}")
                .collect(Collectors.joining());
        Path file = file(
                "[{'uuid':'u','chat_messages':[{'sender':'human','text':'','attachments':[{'extracted_content':'A page.'}]}"
                        + turns + "]}]");

        assertThat(counts(file)).containsExactly(1_101, 0, 0);
        assertThat(counts(file)).containsExactly(0, 1_101, 0);
        ledger.json("incident", "open", "--channel", "tool:attachment", "--reason", "Planted");
        assertThat(ledger.client().call(Search.of("ana", "claude:u/2", null)).compromised())
                .isTrue();
    }

    @Test
    void thePrintedCommandTakesTheImportBack() throws IOException {
        String out = ledger.run("import", file(CLAUDE), "--subject", "ana").out();
        assertThat(memories()).hasSize(2);

        ledger.json(
                (Object[]) out.substring(out.indexOf("incident open")).strip().split(" ", -1));

        assertThat(memories()).isEmpty();
    }

    @Test
    void aDryRunOrADamagedLaterConversationStoresNothing() throws IOException {
        assertThat(ledger.json("import", file(CLAUDE), "--subject", "ana", "--dry-run")
                        .get("imported")
                        .asInt())
                .isEqualTo(6);
        String loop = "\n[{'id':'c2','current_node':'a','mapping':{'a':{'parent':'a'}}}]";

        assertThat(ledger.run("import", file(CHATGPT + loop), "--subject", "ana")
                        .err())
                .contains("each other's parents");
        assertThat(sources()).isEmpty();
    }

    @Test
    void aMessageWithTextAndNoRoleIsRefusedRatherThanDropped() throws IOException {
        Path file = file(CHATGPT.replace("'author':{'role':'assistant'},", ""));

        assertThat(ledger.run("import", file, "--subject", "ana").err()).contains("'role' is missing");
        assertThat(sources()).isEmpty();
    }

    private Path file(String json) throws IOException {
        return Files.writeString(folder.resolve("conversations.json"), ImportFileCase.json(json));
    }

    private List<Integer> counts(Path file) {
        return ledger.json("import", file, "--subject", "ana")
                .valueStream()
                .map(JsonNode::asInt)
                .toList();
    }

    private List<Memory> memories() {
        return ledger.client()
                .call(new ListMemories("ana", Status.ACTIVE, null, null, null))
                .memories();
    }

    private List<String> sources() {
        Ledger client = ledger.client();
        return client.call(new ListSources("ana", null, null)).sources().stream()
                .map(source -> source.channel() + " "
                        + client.call(new GetSource(source.id(), null)).text())
                .toList();
    }
}
