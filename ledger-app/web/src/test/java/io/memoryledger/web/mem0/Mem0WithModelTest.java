package io.memoryledger.web.mem0;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.command.SetModel;
import io.memoryledger.engine.model.ChatStandIn;
import io.memoryledger.engine.model.ModelEndpoint;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.HttpOptions;
import io.memoryledger.web.http.LedgerServer;
import io.memoryledger.web.http.Reply;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Mem0WithModelTest {
    @Test
    void anAddIsPendingUntilTheModelHasAnsweredAndNoDeleteAllMissesItsNotes(@TempDir Path data) {
        try (var model = new ChatStandIn();
                LedgerNode node =
                        LedgerNode.open(NodeSettings.in(data).withModel(new ModelEndpoint(model.url(), null)));
                LedgerServer server = LedgerServer.start(node, HttpOptions.ANY_PORT)) {
            Http admin = new Http(server.url(), node.keys().read("admin.key").orElseThrow());
            Http app = admin.withKey(node.keys().read("app.key").orElseThrow());
            admin.ledger().call(new SetModel("small", null));
            var release = new CompletableFuture<Void>();
            model.willAnswer(exchange -> {
                release.join();
                ChatStandIn.saying(Http.json("{'notes':['Lives in Porto']}")).handle(exchange);
            });

            Reply added = app.post(
                    "/mem0/v3/memories/add/", "{'user_id':'ana','agent_id':'guide','messages':'I moved to Porto.'}");
            String event = "/mem0/v1/event/" + added.at("/event_id") + "/";
            List<String> before = List.of(added.at("/status"), app.get(event).at("/status"));
            Reply early = app.delete("/mem0/v1/memories/?user_id=ana");
            release.complete(null);

            assertThat(before).containsOnly("PENDING");
            early.expect(503);
            Reply done = await().atMost(Duration.ofMinutes(1))
                    .until(() -> app.get(event), reply -> reply.at("/status").equals("SUCCEEDED"));
            assertThat(List.of(done.at("/results/0/data/memory"), done.at("/results/0/agent_id")))
                    .containsExactly("Lives in Porto", "guide");
            app.delete("/mem0/v1/memories/?user_id=ana").expect(200);
            assertThat(app.get(event).json().get("results")).isEmpty();
        }
    }
}
