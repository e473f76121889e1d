package io.memoryledger.web.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.ImportNotes;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.RetestIncident;
import io.memoryledger.api.command.RetractMemory;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.command.Suspend;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.GetIncident;
import io.memoryledger.api.query.GetMemory;
import io.memoryledger.api.query.GetVerification;
import io.memoryledger.api.query.ListEvents;
import io.memoryledger.core.input.Limits;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.HttpOptions;
import io.memoryledger.web.http.LedgerServer;
import io.memoryledger.web.http.TestServer;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PagesTest {
    private final PoisonedTenant tenant = new PoisonedTenant();

    @Test
    void onEveryPageMarkupStaysTextUnderAStrictPolicy() {
        PlainBrowser browser = PlainBrowser.signedIn(tenant.http.key());
        assertInert(browser.get("/console/reviews"));
        tenant.ledger.call(new Suspend(Suspendable.CHANNEL, PoisonedTenant.MARKUP, PoisonedTenant.MARKUP));
        tenant.ledger.call(new SetPolicy(Policy.INITIAL.withGate(
                List.of(PoisonedTenant.MARKUP),
                Map.of(PoisonedTenant.MARKUP, new Policy.Action(null, Map.of(), Policy.Approval.ALWAYS)))));
        assertInert(browser.get("/console/policy"));
        assertInert(browser.get("/console/leads"));
        String incident = tenant.quarantine();
        assertInert(browser.get(ConsoleLinks.incident(incident) + "/triage"));
        tenant.ledger.call(new RetestIncident(incident, PoisonedTenant.MARKUP, List.of(tenant.harmless), null));
        tenant.pages(incident).forEach(page -> assertInert(browser.get(page)));
        assertInert(browser.submit("/console/trace", "from", PoisonedTenant.MARKUP));
        assertInert(browser.submit("/console/memories", "text", PoisonedTenant.MARKUP));
        assertThat(browser.get(ConsoleLinks.incident(incident) + "/frontier").body())
                .contains("&lt;U+202E&gt;")
                .doesNotContain("\u202E");
    }

    @Test
    void pagesFollowTheKeysPermissions() {
        String incident = tenant.quarantine();
        PlainBrowser responder = PlainBrowser.signedIn(
                tenant.http.newKey(null, Permission.RESPOND).key());
        PlainBrowser auditor =
                PlainBrowser.signedIn(tenant.http.newKey(null, Permission.AUDIT).key());
        PlainBrowser reviewer = PlainBrowser.signedIn(
                tenant.http.newKey(null, Permission.REVIEW).key());

        for (String page : tenant.pages(incident)) {
            assertThat(responder.get(page).statusCode())
                    .as(page)
                    .isEqualTo(page.startsWith("/console/memories") ? 403 : 200);
            assertThat(auditor.get(page).statusCode())
                    .as(page)
                    .isEqualTo(page.startsWith("/console/quarantine") ? 403 : 200);
            assertThat(reviewer.get(page).statusCode()).as(page).isEqualTo(page.equals("/") ? 200 : 403);
        }
        assertThat(reviewer.get("/").body()).contains("/console/reviews").doesNotContain("/console/incidents");
        assertThat(auditor.get(ConsoleLinks.incident(incident) + "/frontier").body())
                .doesNotContain("Record verdicts");
        assertThat(auditor.post(ConsoleLinks.incident(incident) + "/verdicts", "memory:" + tenant.harmless, "clear")
                        .statusCode())
                .isEqualTo(403);
        assertThat(PlainBrowser.signedIn(TestServer.shared().newTenant().key())
                        .get(ConsoleLinks.incident(incident))
                        .statusCode())
                .isEqualTo(404);
    }

    @Test
    void readingTextIsRecordedUnderTheReadersKeyAndTheOverviewIsNot() {
        IssuedKey key = tenant.ledger.call(new CreateKey("auditor", List.of(Permission.AUDIT), null));
        PlainBrowser auditor = PlainBrowser.signedIn(key.key());
        long before = tenant.http.events();
        assertThat(auditor.get("/").body()).contains("not verified");
        assertThat(auditor.get("/console/verification").body())
                .contains(tenant.ledger.call(new GetVerification()).root());
        assertThat(tenant.http.events()).isEqualTo(before);

        auditor.get("/console/memories");
        assertThat(tenant.ledger.call(new ListEvents(before, null)).events())
                .singleElement()
                .satisfies(event -> {
                    assertThat(event.type()).isEqualTo("TextAudited");
                    assertThat(event.actor()).isEqualTo(key.id());
                    assertThat(event.data().toString()).contains(tenant.poison);
                });
    }

    @Test
    void theFrontierTakesVerdictsOnRevisionsAndChangesAndTakesAClearBack() {
        String reply = "reply:" + PoisonedTenant.MARKUP;
        String subject = "ana" + PoisonedTenant.MARKUP;
        // An import is no unlinked write, which would be held for sharing the poison's markup.
        tenant.ledger.call(new ImportNotes(
                subject,
                "file",
                "a file",
                List.of(Write.note("Locker 2290 " + PoisonedTenant.MARKUP)),
                List.of(),
                false));
        String forgotten = tenant.ledger
                .call(Recall.of(tenant.ledger.call(OpenSession.of(subject)).id(), "locker"))
                .memories()
                .get(0)
                .id();
        tenant.ledger.call(new RetractMemory(tenant.session, forgotten));
        List.of("one", "two")
                .forEach(text ->
                        tenant.ledger.call(RegisterSource.of(reply, text).outputOf(tenant.session)));
        String incident = tenant.quarantine();
        String base = ConsoleLinks.incident(incident);
        String first = "revision:1:" + ConsoleLinks.encode(reply);
        PlainBrowser browser = PlainBrowser.signedIn(tenant.http.key());

        HttpResponse<String> frontier = browser.get(base + "/frontier");
        assertInert(frontier);
        assertThat(frontier.body())
                .contains("Locker 2290", "name=\"change:chg-1\"", "name=\"revision:1:", "name=\"revision:2:");
        browser.post(
                base + "/verdicts", first, "clear", "change:chg-1", "confirm", "memory:" + tenant.harmless, "clear");

        assertThat(tenant.statusOf(forgotten)).isEqualTo(Status.ACTIVE);
        assertThat(tenant.ledger
                        .call(new GetIncident(incident, null, null))
                        .cleared()
                        .sources())
                .containsExactly(new Revision(reply, 1));
        frontier = browser.get(base + "/frontier");
        assertInert(frontier);
        assertThat(frontier.body())
                .contains("Undid the retraction of", "name=\"memory:" + tenant.harmless + "\"", "name=\"revision:1:")
                .doesNotContain("Locker 2290");
        browser.post(base + "/verdicts", "memory:" + tenant.harmless, "confirm");
        assertThat(tenant.statusOf(tenant.harmless)).isEqualTo(Status.QUARANTINED);
        assertThat(browser.post(base + "/verdicts", "revision:x", "clear").statusCode())
                .isEqualTo(400);

        browser.post(base + "/retest", "marker", "mistyped");
        assertThat(browser.get(base + "/retest").body()).contains("The marker is in nothing that this incident holds");
    }

    @Test
    void aReviewerWidensASharedNote() {
        PlainBrowser reviewer = PlainBrowser.signedIn(
                tenant.http.newKey(null, Permission.REVIEW).key());
        assertThat(reviewer.get("/console/reviews").body()).contains("Likes green tea");
        reviewer.post("/console/reviews", "type", "memory", "item", tenant.harmless, "choice", "widened");
        assertThat(tenant.ledger.call(new GetMemory(tenant.harmless, null)).scope())
                .isEqualTo(Scope.WORKSPACE);
        assertThat(reviewer.get("/console/reviews").body()).contains("Nothing is waiting");
    }

    @Test
    void badInputGetsAPageThatNamesTheCause() {
        PlainBrowser browser = PlainBrowser.signedIn(tenant.http.key());
        Map.of(
                        "/console/memories?asOf=noon", "must be a sequence number",
                        "/console/actions?decision=maybe", "not one of the choices",
                        "/console/quarantine?by=source&id=a&fromRevision=x", "whole number",
                        "/console/quarantine?by=channel&id=a&from=noon", "a time with an offset",
                        "/console/source?id=%3Cb%3E", "no source &#39;&lt;b&gt;&#39;",
                        "/console/nowhere/at/all", "no such page")
                .forEach((page, cause) -> {
                    HttpResponse<String> refusal = browser.get(page);
                    assertThat(refusal.statusCode()).as(page).isIn(400, 404);
                    assertThat(refusal.body()).contains(cause);
                });
    }

    @Test
    void everyPageFitsTheLowestPageLimit(@TempDir Path folder) throws IOException {
        var limits = new Limits(Map.of(Limit.PAGE, 1));
        try (LedgerNode node = LedgerNode.open(NodeSettings.in(folder).withLimits(limits));
                LedgerServer server = LedgerServer.start(node, HttpOptions.ANY_PORT)) {
            String key = Files.readString(folder.resolve("keys/admin.key")).strip();
            var small = new PoisonedTenant(new Http(server.url(), key));
            PlainBrowser browser = PlainBrowser.signedIn(server.url(), key);

            assertThat(browser.get("/console/reviews").statusCode()).isEqualTo(200);
            for (String page : small.pages(small.quarantine())) {
                assertThat(browser.get(page).statusCode()).as(page).isEqualTo(200);
            }
        }
    }

    @Test
    void everyPageIsWholeAfterAnErasure() {
        String incident = tenant.quarantine();
        tenant.ledger.call(new RetestIncident(incident, PoisonedTenant.MARKER, List.of(tenant.harmless), null));
        tenant.ledger.call(new Erase(Items.ofSources(PoisonedTenant.TICKET), null, "asked", false, true));
        tenant.ledger.call(new Erase(Items.NONE, "ana" + PoisonedTenant.MARKUP, "asked", false, true));
        PlainBrowser browser = PlainBrowser.signedIn(tenant.http.key());

        for (String page : tenant.pages(incident)) {
            assertThat(browser.get(page).body())
                    .as(page)
                    .contains("</html>")
                    .doesNotContain("id=\"refusal\"", "green tea");
        }
    }

    private static void assertInert(HttpResponse<String> page) {
        assertThat(page.statusCode()).as("%s", page).isEqualTo(200);
        assertThat(page.body())
                .as("%s", page)
                .contains("&lt;script&gt;", "</html>")
                .doesNotContain("<script>", "<img src=x", " style=", "&gt;49");
        assertThat(page.headers().firstValue("Content-Security-Policy")).contains(ConsoleSecurity.CONTENT_POLICY);
        assertThat(page.headers().firstValue("Cache-Control").orElseThrow()).contains("no-store");
    }

    @Test
    void aConversationShowsWhatItRecalledCapturedAndAsked() {
        PlainBrowser browser = PlainBrowser.signedIn(tenant.http.key());
        String path = tenant.converse();

        HttpResponse<String> page = browser.get(path);

        assertInert(page);
        assertThat(page.body())
                .containsSubsequence(
                        ">read<",
                        "I keep bees",
                        ">captured<",
                        "I keep bees",
                        ">recalled<",
                        "I keep bees",
                        ">asked<",
                        ">denied<");
        assertThat(browser.get(path.replace("conversations", "sessions")).body())
                .contains(path, "What it asked the gate");
    }
}
