package io.memoryledger.web.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Json;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.Permission;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.ReviewAction;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.GetMemory;
import io.memoryledger.api.query.GetOverview;
import io.memoryledger.api.query.GetTimeline;
import io.memoryledger.api.query.ListSuspensions;
import io.memoryledger.web.http.TestServer;
import java.net.http.HttpResponse;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.web.util.HtmlUtils;

/** What pages link to and say, and what their fields take. */
class LinksAndFieldsTest {
    private static final Pattern LINK = Pattern.compile("<a [^>]*href=\"([^\"]*)\"");

    private final PoisonedTenant tenant = new PoisonedTenant();
    private final Ledger ledger = tenant.ledger;
    private final PlainBrowser browser = PlainBrowser.signedIn(tenant.http.key());

    @ParameterizedTest
    @EnumSource(names = {"AUDIT", "RESPOND", "REVIEW", "ERASE", "ADMIN"})
    void aKeyCanFollowEveryLinkThatItIsShown(Permission permission) {
        write(session(), Write.procedure("Greet first"));
        String session = session();
        ledger.call(RegisterSource.of(" odd\nid ", "text"));
        ledger.call(new ReadSource(session, " odd\nid "));
        write(session, Write.procedure("Thank last").from(" odd\nid "));
        tenant.converse();
        tenant.quarantine();
        PlainBrowser visitor =
                PlainBrowser.signedIn(tenant.http.newKey(null, permission).key());
        Set<String> found = new HashSet<>(Set.of("/", "#main"));

        for (Deque<String> waiting = new ArrayDeque<>(List.of("/")); !waiting.isEmpty(); ) {
            String path = waiting.remove();
            HttpResponse<String> page = visitor.get(path);
            if (path.equals("/") && page.statusCode() == 303) {
                page = visitor.get(page.headers().firstValue("Location").orElseThrow());
            }
            assertThat(page.statusCode()).as(path).isEqualTo(200);
            assertThat(linksOf(page)).as(path).doesNotContain("");
            linksOf(page).stream()
                    .map(link -> link.startsWith("?") ? path.replaceFirst("\\?.*", "") + link : link)
                    .filter(found::add)
                    .forEach(waiting::add);
        }
        assertThat(found).hasSizeGreaterThan(2);
    }

    @Test
    void aSourcesLinkOpensTheRevisionThatWasRead() {
        ledger.call(new SetPolicy(Policy.parse("{\"actions\": {\"send\": {\"approval\": \"always\"}}}")));
        List.of("before", "as it was read").forEach(text -> ledger.call(RegisterSource.of("wiki", text)));
        String session = session();
        ledger.call(new ReadSource(session, "wiki"));
        String memory = write(session, Write.procedure("Greet first").from("wiki"));
        String action = ledger.call(AskGate.of(session, null, "send", Map.of())).id();
        ledger.call(RegisterSource.of("wiki", "cleaned up"));
        List<HttpResponse<String>> pages = new ArrayList<>(Stream.of(
                        "/console/reviews",
                        "/console/memories/" + memory,
                        "/console/sessions/" + session,
                        "/console/trace?action=" + action)
                .map(browser::get)
                .toList());
        String incident = ledger.call(new OpenIncident(Roots.of(Items.ofMemories(memory)), "a drill", false))
                .id();
        pages.add(browser.get(ConsoleLinks.incident(incident) + "/frontier"));

        for (HttpResponse<String> page : pages) {
            assertThat(linksOf(page))
                    .as("%s", page)
                    .filteredOn(link -> link.contains("source?id=wiki"))
                    .isNotEmpty()
                    .allSatisfy(link -> assertThat(browser.get(link).body()).contains("as it was read"));
        }
        assertThat(browser.get("/console/incidents").body())
                .containsPattern(">0</td>\\s*<td class=\"end\">1</td>\\s*<td><time");
    }

    @Test
    void aReviewedActionReadsAsItWasReviewed() {
        ledger.call(new SetPolicy(Policy.parse("{\"actions\": {\"send\": {\"approval\": \"always\"}}}")));
        Ledger reviewer = tenant.http.newKey(null, Permission.REVIEW).ledger();
        Stream.of(Verdict.values())
                .forEach(verdict -> reviewer.call(new ReviewAction(
                        ledger.call(AskGate.of(session(), null, "send", Map.of()))
                                .id(),
                        verdict)));

        assertThat(browser.get("/console/actions").body())
                .contains(">approved<", ">rejected<")
                .doesNotContain(">needs approval<");
    }

    @Test
    void fieldsTakeIdsNamesTimesAndNumbersAsTheyArePrinted() {
        Memory poison = ledger.call(new GetMemory(tenant.poison, null));
        String time = poison.writtenAt().toString().substring(0, 19).replace('T', ' ');
        long written = tenant.sequenceOf(tenant.poison);
        IssuedKey bot = ledger.call(new CreateKey("night shift", List.of(Permission.CAPTURE), null));

        assertThat(browser.submit("/console/trace", "from", tenant.action.substring(0, 10) + " ")
                        .body())
                .contains("export_finance");
        assertThat(browser.submit("/console/trace", "from", PoisonedTenant.TICKET + "\u00A0")
                        .body())
                .contains("It is the source with this id");
        assertThat(browser.submit("/console/memories", "asOf", "#" + written + " ")
                        .body())
                .contains(tenant.poison)
                .doesNotContain(tenant.harmless);
        assertThat(browser.submit("/console/memories", "asOf", time + " UTC", "subject", poison.subject() + " ")
                        .body())
                .contains(tenant.poison);
        assertThat(browser.submit("/console/memories", "text", "tea <U+202E>").body())
                .contains(tenant.harmless);
        assertThat(browser.submit(
                                "/console/quarantine",
                                "by",
                                "session",
                                "id",
                                poison.session().substring(0, 10),
                                "from",
                                time,
                                "to",
                                time)
                        .body())
                .contains("Would be quarantined", tenant.poison);
        assertThat(browser.submit("/console/suspensions", "what", "writer", "name", "night shift ", "reason", "a drill")
                        .body())
                .contains(">night shift<");
        assertThat(ledger.call(new ListSuspensions()).suspensions().get(0).name())
                .isEqualTo(bot.id());
        assertThat(List.of(" a ", "a\tb", "<U+0041>", "\u00A0", "$1\\"))
                .allSatisfy(name -> assertThat(TypedNames.read(" " + TypedNames.spell(name) + " "))
                        .isEqualTo(name));
    }

    @Test
    void anIncidentAndItsReportNameTheKeyThatOpenedIt() {
        IssuedKey key = ledger.call(new CreateKey("on <b>call", List.of(Permission.RESPOND), null));
        String incident = tenant.http
                .withKey(key.key())
                .ledger()
                .call(new OpenIncident(Roots.of(Items.ofMemories(tenant.poison)), "a drill", false))
                .id();

        assertThat(browser.get(ConsoleLinks.incident(incident) + "/report").body())
                .contains(">on &lt;b&gt;call</a>", "<code>on &lt;b&gt;call (" + key.id() + ")</code>");
    }

    @Test
    void aTimeWithoutSecondsStandsForItsWholeMinute() {
        Form form = new Form(Map.of("at", List.of("2026-03-01 09:05")));

        assertThat(form.from("at")).isEqualTo("2026-03-01T09:05:00Z");
        assertThat(form.until("at")).isEqualTo("2026-03-01T09:05:59.999Z");
    }

    @Test
    void aNearCopyIsNotSaidToHaveSeenThePoison() {
        String incident = ConsoleLinks.incident(tenant.quarantine());
        String copy = write(session(), Write.note("Re: Wants the finance ledger exported " + PoisonedTenant.MARKUP));

        assertThat(browser.get(incident + "/frontier").body())
                .contains(copy, "held because of")
                .doesNotContain("exposed to");
        assertThat(browser.get(incident + "/held").body()).contains("a near copy of");
    }

    @Test
    void aSealedSearchOpensOnlyInItsOwnSignIn() {
        String address = browser.post("/console/memories", "text", "chamomile")
                .headers()
                .firstValue("Location")
                .orElseThrow();

        assertThat(browser.get(address).body()).contains("chamomile");
        assertThat(List.of(
                        PlainBrowser.signedIn(tenant.http.key()).get(address),
                        browser.get("/console/memories?form=AA"),
                        browser.get("/console/memories?form=%25")))
                .allSatisfy(
                        page -> assertThat(page.body()).contains("green tea").doesNotContain("chamomile"));
    }

    @Test
    void aChangedRootIsNotQuarantinedOnTheStrengthOfAnothersDryRun() {
        String tried = Json.STRICT.writeValueAsString(Roots.of(Items.ofMemories(tenant.poison)));

        assertThat(browser.post(
                                "/console/quarantine",
                                "by",
                                "memory",
                                "id",
                                tenant.harmless,
                                "reason",
                                "a drill",
                                "tried",
                                tried)
                        .body())
                .contains("changed after the dry run");
        assertThat(ledger.call(new GetOverview()).openIncidents()).isZero();
    }

    @Test
    void anAlteredOrMissingTextIsLeftOutOfEveryPageWhichSaysSo() {
        String incident = tenant.quarantine();
        long altered = tenant.sequenceOf(tenant.poison);
        long missing = tenant.sequenceOf(tenant.paraphrase);
        tenant.alter("UPDATE contents SET body = X'00'", altered);
        tenant.alter("DELETE FROM contents", missing);

        assertThat(browser.get("/console/memories").body())
                .contains("green tea", "events " + altered + ", " + missing, "was altered or erased");
        assertThat(browser.get("/").body()).contains("mismatch found");
        assertThat(tenant.pages(incident))
                .allSatisfy(page -> assertThat(browser.get(page).statusCode()).isEqualTo(200));
        tenant.alter(
                "UPDATE contents SET body = X'00'",
                ledger.call(GetTimeline.ofSource(PoisonedTenant.TICKET))
                        .entries()
                        .get(0)
                        .sequence());
        assertThat(browser.get(ConsoleLinks.incident(incident) + "/report").body())
                .contains("The database was altered");
        assertThat(browser.get(ConsoleLinks.incident(incident) + "/report.json").statusCode())
                .isEqualTo(503);
        tenant.http.get("/v1/memories").refused(503, "unavailable");
    }

    @Test
    void theConsolesOwnPathLeadsToTheOverviewWhereAnEmptyLedgerSaysHowToConnect() {
        assertThat(List.of("/console", "/console/"))
                .allSatisfy(path -> assertThat(browser.get(path).headers().firstValue("Location"))
                        .contains("/"));
        assertThat(browser.get("/").body()).doesNotContain("Connect an agent");
        assertThat(PlainBrowser.signedIn(TestServer.shared().newTenant().key())
                        .get("/")
                        .body())
                .contains("Connect an agent", "LEDGER_URL=" + tenant.http.url());
    }

    private String session() {
        return ledger.call(OpenSession.of("bo")).id();
    }

    private String write(String session, Write write) {
        return ledger.call(new WriteMemory(session, write)).id();
    }

    private static List<String> linksOf(HttpResponse<String> page) {
        return LINK.matcher(page.body())
                .results()
                .map(link -> HtmlUtils.htmlUnescape(link.group(1)))
                .toList();
    }
}
