package io.memoryledger.web.http;

import static io.memoryledger.web.mcp.Rpc.SESSION;
import static io.memoryledger.web.mcp.Rpc.call;
import static io.memoryledger.web.mcp.Rpc.initialize;
import static io.memoryledger.web.mcp.Rpc.refusal;
import static io.memoryledger.web.mcp.Rpc.rpc;
import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Permission;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.web.console.PlainBrowser;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two live servers on one PostgreSQL database, behind a balancer that sends each request anywhere. */
class TwoServersTest {
    private static final String RESULT = "/result/structuredContent";

    private static Running first;
    private static Running second;

    private final Http admin = first.as(first.node()
            .dispatch(Caller.OPERATOR, new CreateTenant(UUID.randomUUID().toString()))
            .reply()
            .key());
    private final String agent =
            admin.newKey("ann", Permission.RECALL, Permission.CAPTURE).key();

    private record Running(LedgerNode node, LedgerServer server) {
        static Running start(NodeSettings settings) {
            LedgerNode node = LedgerNode.open(settings);
            return new Running(node, LedgerServer.start(node, HttpOptions.ANY_PORT));
        }

        Http as(String key) {
            return new Http(server.url(), key);
        }

        void stop() {
            server.close();
            node.close();
        }
    }

    @BeforeAll
    static void start(@TempDir Path folder) {
        first = Running.start(TestDatabase.POSTGRESQL.settings(folder.resolve("first")));
        second = Running.start(TestDatabase.besides(first.node().settings(), folder.resolve("second")));
    }

    @AfterAll
    static void stop() {
        Stream.of(second, first).filter(Objects::nonNull).forEach(Running::stop);
    }

    @Test
    void anMcpSessionCarriesAllThatItSawFromNodeToNode() {
        String poison = call(first.as(agent), "remember", "{'text':'MARKER'}").at(RESULT + "/id");
        String session = initialize(first.as(agent));
        assertThat(call(second.as(agent), "recall", "{'query':'MARKER'}", SESSION, session)
                        .at(RESULT + "/memories/0/id"))
                .isEqualTo(poison);
        String exposed = remember(first, session).at(RESULT + "/id");

        Reply incident = quarantine(poison);

        assertThat(incident.at("/suspect/memories/0")).isEqualTo(exposed);
        assertThat(refusal(remember(second, session))).startsWith("session_compromised");
        second.as(agent)
                .send("DELETE", "/mcp", BodyPublishers.noBody(), SESSION, session)
                .expect(200);
        remember(first, session).refused(404, "not_found");
    }

    @Test
    void aKeyHasOneStandingSessionOnAllNodesUntilItIsClosedOnAny() {
        List<String> sessions =
                Http.atOnce(8, i -> call((i % 2 == 0 ? first : second).as(agent), "remember", "{'text':'x'}")).stream()
                        .map(reply -> reply.at(RESULT + "/session"))
                        .distinct()
                        .toList();
        assertThat(sessions).hasSize(1);

        first.as(agent).delete("/v1/sessions/" + sessions.get(0)).expect(200);

        String next = call(second.as(agent), "remember", "{'text':'x'}").at(RESULT + "/session");
        assertThat(next).isNotIn(sessions);
        assertThat(call(first.as(agent), "remember", "{'text':'x'}").at(RESULT + "/session"))
                .isEqualTo(next);
    }

    @Test
    void theConsolesCookieAndTokenFromOneNodeHoldOnTheOther() {
        PlainBrowser here = new PlainBrowser(first.server().url());
        PlainBrowser there = here.at(second.server().url());
        String[] fields = {"what", "channel", "name", "email", "reason", "a test"};

        assertThat(there.send(there.form("/console/sign-in", here.token(), "key", admin.key()))
                        .statusCode())
                .isEqualTo(303);
        String strangers = new PlainBrowser(second.server().url()).token();
        assertThat(here.send(here.form("/console/suspensions", strangers, fields))
                        .statusCode())
                .isEqualTo(403);
        assertThat(here.send(here.form("/console/suspensions", there.token(), fields))
                        .statusCode())
                .isEqualTo(303);
        assertThat(there.get("/console/containment").body()).contains("a test");
    }

    @Test
    void aKeyRevokedOnOneNodeEndsItsMcpSessionAndItsVisitOnTheOther() {
        Http auditor = admin.newKey(null, Permission.AUDIT);
        PlainBrowser browser = new PlainBrowser(second.server().url());
        browser.post("/console/sign-in", "key", auditor.key());
        assertThat(browser.get("/").statusCode()).isEqualTo(200);
        String session = initialize(second.as(agent));

        for (Http holder : List.of(auditor, first.as(agent))) {
            admin.delete("/v1/keys/" + holder.get("/v1/caller").at("/key")).expect(200);
        }

        assertThat(browser.get("/").headers().firstValue("Location")).contains("/console/sign-in");
        rpc(second.as(agent), "tools/list", "{}", SESSION, session).refused(401, "unauthenticated");
    }

    @Test
    void aSignOutOnOneNodeHoldsOnTheOther() {
        PlainBrowser browser = new PlainBrowser(first.server().url());
        String copy = browser.post("/console/sign-in", "key", admin.key())
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow()
                .replaceFirst(";.*", "");
        Http elsewhere = new Http(second.server().url(), null);
        elsewhere.send("GET", "/", BodyPublishers.noBody(), "Cookie", copy).expect(200);

        browser.post("/console/sign-out");

        elsewhere.send("GET", "/", BodyPublishers.noBody(), "Cookie", copy).expect(303);
    }

    @Test
    void aRestartEndsNoSessionOrVisitAndCleansNone() {
        String clean = initialize(second.as(agent));
        String compromised = initialize(second.as(agent));
        quarantine(remember(second, compromised).at(RESULT + "/id"));
        PlainBrowser browser = new PlainBrowser(second.server().url());
        browser.post("/console/sign-in", "key", admin.key());
        String token = browser.token();

        second.stop();
        second = Running.start(TestDatabase.besides(
                first.node().settings(), second.node().settings().data()));

        assertThat(remember(second, clean).at(RESULT + "/session")).isEqualTo(clean);
        assertThat(refusal(remember(second, compromised))).startsWith("session_compromised");
        PlainBrowser back = browser.at(second.server().url());
        assertThat(back.get("/").statusCode()).isEqualTo(200);
        assertThat(back.send(back.form("/console/sign-out", token)).statusCode())
                .isEqualTo(303);
    }

    private Reply remember(Running node, String session) {
        return call(node.as(agent), "remember", "{'text':'a note'}", SESSION, session);
    }

    private Reply quarantine(String memory) {
        return admin.post("/v1/incidents", "{'roots':{'memories':['%s']},'reason':'test'}", memory)
                .expect(201);
    }
}
