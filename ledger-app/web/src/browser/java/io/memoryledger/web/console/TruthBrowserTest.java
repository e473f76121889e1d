package io.memoryledger.web.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import io.memoryledger.api.Permission;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.command.RetractMemory;
import io.memoryledger.api.command.ReviewAction;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.GetLineage;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The console shows what is so. */
class TruthBrowserTest extends BrowserTestBase {

    @Test
    void verifyingNamesAnAlteredEventAndTheBadgeStaysRed() {
        open("/");
        Locator badge = page.locator("#verification .badge");
        assertThat(badge).hasText("not verified");
        submit("Verify");
        assertThat(badge).containsText(tenant.http.events() + " events intact at");

        long event = tenant.sequenceOf(tenant.poison);
        tenant.alter(
                "UPDATE events SET leaf = STRINGTOUTF8(REPLACE(UTF8TOSTRING(leaf), '\"share\":false', '\"share\":true'))",
                event);
        submit("Verify");

        assertThat(page.locator("table")).containsText("event " + event + " is not the one in its witness");
        go("/");
        assertThat(badge).hasText("mismatch found");
    }

    @Test
    void everyStepOfTheReplayIsWhatAsOfGivesAndBackKeepsThePlace() {
        ledger.call(new SetPolicy(Policy.parse("{\"actions\": {\"send\": {\"approval\": \"always\"}}}")));
        write(tenant.session, Write.procedure("pending"));
        ledger.call(new RetractMemory(tenant.session, write(tenant.session, Write.note("retracted"))));
        AskGate ask = AskGate.of(tenant.session, "once", "send", Map.of());
        String action = ledger.call(ask).id();
        long asked = tenant.http.events() - 1;
        tenant.http.newKey(null, Permission.REVIEW).ledger().call(new ReviewAction(action, Verdict.APPROVE));
        ledger.call(ask);
        open(ConsoleLinks.incident(tenant.quarantine()));
        Locator inspector = page.locator(".inspector");

        for (Locator event : page.locator(".timeline li").all()) {
            String sequence = event.getAttribute("data-sequence");
            event.dispatchEvent("click");
            assertThat(page.locator("output")).hasText("After event #" + sequence);
            Map<Status, Long> counts =
                    ledger.call(new GetLineage(null, PoisonedTenant.TICKET, null, sequence, null)).nodes().stream()
                            .filter(node -> node.status() != null)
                            .collect(Collectors.groupingBy(GetLineage.Node::status, Collectors.counting()));
            assertThat(inspector
                            .textContent()
                            .replace(". Select a node to read it.", "")
                            .split(" · ", -1))
                    .containsExactlyInAnyOrderElementsOf(counts.entrySet().stream()
                            .map(count ->
                                    count.getValue() + " " + count.getKey().wire())
                            .toList());
        }

        page.locator("[data-sequence='" + asked + "']").dispatchEvent("click");
        follow("^Impact");
        page.goBack();
        assertThat(page.locator(".timeline [aria-current]")).hasAttribute("data-sequence", Long.toString(asked));
        assertThat(page.getByRole(AriaRole.SLIDER))
                .hasValue(Integer.toString(
                        page.locator(".timeline li:has(~ [aria-current])").count()));
        assertThat(inspector).containsText("1 retracted");
        for (int node = 0; node < 12 && !inspector.textContent().contains(action); node++) {
            page.getByRole(AriaRole.APPLICATION).press("ArrowLeft");
        }
        assertThat(inspector).containsText(action + "needs approval");
        page.getByRole(AriaRole.SLIDER).press("End");
        assertThat(inspector).containsText(action + "allowed");
    }

    @Test
    void aReplayOfMoreThanAPageOfEventsOpensOnThePresent() {
        ledger.call(new WriteMemories(
                tenant.session,
                IntStream.range(0, 1_000)
                        .mapToObj(i -> Write.note("filler " + i))
                        .toList()));
        open(ConsoleLinks.incident(tenant.quarantine()));

        assertThat(page.locator("output")).hasText("Now");
        assertThat(page.locator(".inspector")).containsText("2 quarantined");
        assertThat(link("^Next page")).isVisible();
    }

    @Test
    void aNoticeIsShownOnceAndNeverBesideARefusal() {
        open("/console/containment");
        page.getByLabel("Name or id").fill("email");
        page.getByLabel("Reason").fill("a drill");
        submit("Suspend");
        assertThat(notice()).hasText("Suspended.");
        follow("^Sources");
        page.goBack();
        assertThat(button("Resume")).isVisible();
        assertThat(notice()).hasCount(0);

        submit("Resume");
        page.getByLabel("Reason").fill("no name");
        press("Suspend");

        assertThat(refusal()).containsText("does not fit");
        assertThat(notice()).hasCount(0);
        assertThat(page.getByLabel("Reason")).hasValue("no name");
    }
}
