package io.memoryledger.web.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import io.memoryledger.api.Permission;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.Suspend;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.ListSuspensions;
import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.TestServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The console stays out of the way. */
class NavigationBrowserTest extends BrowserTestBase {

    @Test
    void backKeepsASearchAndATraceWhoseWordsAreInNoAddress() {
        open("/console/memories");
        page.getByLabel("Words").fill("green ");
        submit("Search");
        follow("^mem-");
        page.goBack();
        assertThat(page.locator("#results tbody tr")).hasCount(1);
        assertThat(page.url()).doesNotContain("green");

        IntStream.range(0, 11).forEach(i -> ledger.call(RegisterSource.of("page " + i, "mentions needle-" + i)));
        follow("^Trace");
        page.getByLabel("The id of").fill("needle");
        submit("Trace");
        follow("^Next page");
        follow("^Dry run for page");
        page.goBack();

        assertThat(page.locator(".rank")).hasText(new String[] {"11"});
        assertThat(page.url()).doesNotContain("needle");
    }

    @Test
    void aRefusedDryRunAndAFailedRetestKeepTheirForms() {
        open("/console/quarantine");
        page.getByLabel("Id or name").fill("mistyped");
        submit("Dry run");
        assertThat(refusal()).containsText("no source 'mistyped'");
        assertThat(page.getByLabel("Id or name")).hasValue("mistyped");

        String incident = tenant.quarantine();
        ledger.call(new GiveVerdicts(incident, Items.ofMemories(tenant.harmless), Items.NONE, Items.NONE));
        go(ConsoleLinks.incident(incident) + "/retest");
        String typed = tenant.paraphrase.substring(0, 10) + " ";
        page.getByLabel("Marker").fill(PoisonedTenant.MARKER);
        page.getByRole(AriaRole.CHECKBOX).uncheck();
        page.getByLabel("Ids of other memories").fill(typed);
        submit("Run the retest");

        assertThat(notice()).containsText("The retest failed");
        assertThat(page.getByLabel("Ids of other memories")).hasValue(typed);
        assertThat(page.getByRole(AriaRole.CHECKBOX)).not().isChecked();
    }

    @Test
    void aFormInAnEarlierTabDoesNotActOnTheTenantOfALaterSignIn() {
        open("/console/containment");
        Page earlier = page;
        Http other = TestServer.shared().newTenant();
        page = earlier.context().newPage();
        openAs(other.key(), "/");
        page = earlier;

        page.getByLabel("Name or id").fill("email");
        page.getByLabel("Reason").fill("a drill");
        press("Suspend");
        assertThat(refusal()).containsText("before the last sign-in");
        assertThat(other.ledger().call(new ListSuspensions()).suspensions()).isEmpty();

        follow("^Memories");
        assertThat(page.getByTitle("Tenant")).hasText(other.get("/v1/caller").at("/tenant"));
    }

    /** With {@code -Dledger.screenshots=FOLDER}, it also saves a picture of each. */
    @Test
    void everyPageFitsADesktopAndAPhoneWithAllItsColumns() {
        String subject = UUID.randomUUID().toString();
        String session = session(subject);
        ledger.call(new ReadSource(session, PoisonedTenant.TICKET));
        ledger.call(
                AskGate.of(session, null, "mcp__finance__export_all_the_ledgers", Map.of("to", PoisonedTenant.MARKER)));
        write(session(subject), Write.procedure("Greet first"));
        ledger.call(new Suspend(Suspendable.RECALL, subject, "a drill"));
        IssuedKey key = ledger.call(new CreateKey("night shift", List.of(Permission.values()), null));
        openAs(key.key(), "/");

        List<String> paths = new ArrayList<>(PoisonedTenant.OTHER_PAGES);
        paths.add(tenant.converse());
        String incident = tenant.quarantine();
        paths.addAll(tenant.pages(incident));
        paths.addAll(List.of(ConsoleLinks.incident(incident) + "/triage", "/console/keys/" + key.id()));

        for (String path : paths) {
            go(path);
            for (int width : List.of(390, 1280)) {
                page.setViewportSize(width, 860);
                String folder = System.getProperty("ledger.screenshots");
                if (folder != null) {
                    String name =
                            width + path.replaceAll("\\?.*|-[0-9a-f]{20}", "").replace('/', '-') + ".png";
                    page.screenshot(
                            new Page.ScreenshotOptions().setFullPage(true).setPath(Path.of(folder, name)));
                }
                assertThat((List<?>) page.evaluate("""
() => [...document.querySelectorAll("td, button, .button, input, .badge, .id, .name, .top a, dd")]
    .filter(part => part.checkVisibility() && part.getBoundingClientRect().right > (part.closest(".panel") ?? document.body).getBoundingClientRect().right)
    .map(part => part.outerHTML)
"""))
                        .as("what sticks out of %s at %d", path, width)
                        .isEmpty();
            }
        }
    }
}
