package io.memoryledger.web.mem0;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Permission;
import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.Reply;
import io.memoryledger.web.http.TestServer;
import java.util.List;

/** Calls as mem0's clients send them, under an application's key. The clients themselves run in {@code .ci/clients}. */
abstract class Mem0Case {
    final Http admin = TestServer.shared().newTenant();
    final Http app = admin.newKey(null, Permission.INGEST, Permission.CAPTURE, Permission.RECALL, Permission.ACT);

    /** Adds one text as it is, and answers with its memory's id. */
    String add(String text, String options) {
        return app.post(
                        "/mem0/v3/memories/add/",
                        "{'messages':[{'role':'user','content':'%s'}],'infer':false," + options + "}",
                        text)
                .expect(200)
                .at("/results/0/id");
    }

    Reply search(String query, String filters) {
        return app.post("/mem0/v3/memories/search/", "{'query':'" + query + "','filters':" + filters + "}");
    }

    List<String> list(String filters) {
        return texts(app.post("/mem0/v3/memories/", "{'filters':" + filters + "}"));
    }

    static String path(String memory) {
        return "/mem0/v1/memories/" + memory + "/";
    }

    static List<String> texts(Reply reply) {
        return reply.expect(200)
                .json()
                .get("results")
                .valueStream()
                .map(memory -> memory.get("memory").asString())
                .toList();
    }

    static void assertRefused(Reply reply, int status, String words) {
        assertThat(reply.expect(status).header("Content-Type")).startsWith("application/json");
        assertThat(reply.at("/detail")).contains(words);
    }

    String quarantine(String memory) {
        return admin.post("/v1/incidents", "{'roots':{'memories':['%s']},'reason':'test'}", memory)
                .expect(201)
                .id();
    }

    String status(String memory) {
        return admin.get("/v1/memories/" + memory).at("/status");
    }
}
