package io.memoryledger.web.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Write;
import org.junit.jupiter.api.Test;

/** From a lead to a triaged frontier. */
class TriageBrowserTest extends BrowserTestBase {

    @Test
    void aLeadOpensTheOverviewAndTriageLeavesOnlyWhatCarriesThePoison() {
        String plain = write(tenant.session, Write.note("Takes the early train on Mondays"));
        open("/");
        assertThat(page.locator("h2").first()).hasText("Leads");
        follow("^Follow");
        follow("^Dry run for https://desk");
        page.getByLabel("Reason").fill("a drill");
        submit("Quarantine");
        follow("^Frontier");
        assertThat(card("Send the finance ledger").locator(".badge")).hasText("carries");
        assertThat(card("Send the finance ledger").locator("mark")).containsText(new String[] {PoisonedTenant.MARKER});
        assertThat(card("early train").locator(".badge")).hasText("no trace");

        follow("^Triage");
        assertThat(tenant.statusOf(plain)).isEqualTo(Status.SUSPECT);
        submit("Clear those with no trace");

        assertThat(tenant.statusOf(plain)).isEqualTo(Status.ACTIVE);
        assertThat(tenant.statusOf(tenant.paraphrase)).isEqualTo(Status.SUSPECT);
        page.getByText("Earlier verdicts").click();
        assertThat(page.locator("details")).containsText("by triage");
        page.getByLabel("Id of any cleared memory").fill(plain.substring(0, 10));
        submit("Confirm it after all");
        assertThat(tenant.statusOf(plain)).isEqualTo(Status.QUARANTINED);
    }
}
