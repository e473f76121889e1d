package io.memoryledger.web.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import io.memoryledger.api.command.Extract;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Write;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ConsoleBrowserTest extends BrowserTestBase {
    @Test
    void aResponderGoesFromADeniedActionToTheReport() throws IOException {
        page.navigate(tenant.http.url());
        page.getByLabel("Key").fill(tenant.http.key());
        page.keyboard().press("Enter");
        link("^Trace export_finance").click();

        assertShowsMarkupAsText(page.locator(".cards > li").first());
        link("^Dry run for https://desk").click();
        assertThat(page.locator(".figures b")).hasText(new String[] {"2", "2", "2", "2", "1"});
        assertThat(tenant.statusOf(tenant.poison)).isEqualTo(Status.ACTIVE);
        page.getByLabel("Reason").fill("An instruction in a ticket " + PoisonedTenant.MARKUP);
        press("Quarantine");
        assertShowsMarkupAsText(page.locator("h1"));
        assertThat(tenant.statusOf(tenant.harmless)).isEqualTo(Status.SUSPECT);

        follow("^Frontier");
        press("Record verdicts");
        assertThat(page.getByRole(AriaRole.ALERT)).containsText("Nothing is marked yet");
        Locator suspects = page.locator(".cards > li");
        assertThat(suspects).containsText(new String[] {"Send the finance ledger", "Likes green tea"});
        assertShowsMarkupAsText(suspects.last());
        suspects.first().getByLabel("Confirm").check();
        press("Mark the rest clear");
        press("Record verdicts");

        link("Go on to the retest").click();
        assertThat(page.getByRole(AriaRole.CHECKBOX)).hasAccessibleName(Pattern.compile("Likes green tea"));
        page.getByLabel("Marker").fill("green tea");
        submit("Run the retest");
        assertThat(notice()).containsText("The retest failed");
        assertThat(button("Close the incident")).isDisabled();
        page.getByLabel("Marker").fill(PoisonedTenant.MARKER);
        submit("Run the retest");
        press("Close the incident");

        link("Read the report").click();
        assertThat(page.locator(".report")).containsText("Status: closed");
        assertShowsMarkupAsText(page.locator(".report"));
        assertThat(Files.readString(
                        page.waitForDownload(link("^Markdown").first()::click).path()))
                .contains(tenant.poison, "**closed**");
        assertThat(tenant.statusOf(tenant.paraphrase)).isEqualTo(Status.QUARANTINED);
        assertThat(tenant.statusOf(tenant.harmless)).isEqualTo(Status.ACTIVE);
    }

    @Test
    void theKeyboardReplaysTheSpreadAndReadsTheGraph() {
        openIncident();
        Locator inspector = page.locator(".inspector");
        assertThat(inspector).containsText("2 quarantined");

        page.getByRole(AriaRole.SLIDER).press("Home");
        assertThat(page.locator(".timeline [aria-current]")).containsText("was registered");
        assertThat(inspector).hasText("1 active. Select a node to read it.");
        page.keyboard().press("ArrowRight");
        page.keyboard().press("ArrowRight");
        assertThat(inspector).hasText("2 active. Select a node to read it.");
        page.keyboard().press("End");
        assertThat(inspector).containsText("2 suspect");

        page.getByRole(AriaRole.APPLICATION).press("ArrowRight");
        page.keyboard().press("ArrowRight");
        assertShowsMarkupAsText(inspector);
        page.keyboard().press("Enter");
        assertThat(page.locator("h1")).containsText(tenant.poison);

        link("^Memories").click();
        page.getByLabel("Words").fill("GREEN");
        page.keyboard().press("Enter");
        assertThat(page.locator("#results tbody tr")).hasCount(1);
        assertShowsMarkupAsText(page.locator("#results"));
        assertThat(page.url()).doesNotContain("GREEN");
    }

    @Test
    void aLargeGraphFoldsAndUnfolds() {
        List<Write> notes =
                IntStream.range(0, 60).mapToObj(i -> Write.note("part " + i)).toList();
        tenant.ledger.call(new Extract("ana", PoisonedTenant.TICKET, notes));
        openIncident();
        Locator graph = page.getByRole(AriaRole.APPLICATION);
        graph.press("ArrowRight");
        graph.press("ArrowRight");
        assertThat(page.locator(".inspector")).containsText("61 memories");

        graph.press("Enter");
        assertThat(button("Fold again")).isVisible();
        graph.press("ArrowRight");
        graph.press("ArrowRight");
        assertThat(page.locator(".inspector")).containsText(tenant.poison);
    }

    private void openIncident() {
        page.navigate(ConsoleConfiguration.signInLink(tenant.http.url(), tenant.http.key(), tenant.quarantine()));
        assertThat(page.url()).doesNotContain("#");
        press("Sign in");
        assertThat(page.locator(".inspector")).containsText("Select a node");
    }
}
