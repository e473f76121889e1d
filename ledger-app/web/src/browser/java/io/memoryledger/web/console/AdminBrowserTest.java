package io.memoryledger.web.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import io.memoryledger.api.Permission;
import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.InitPolicy;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.model.Message;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.query.GetPolicy;
import io.memoryledger.web.http.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The pages of whoever runs a tenant. */
class AdminBrowserTest extends BrowserTestBase {

    @Test
    void aPresetIsOnlyADraftUntilItIsSavedAndAMistakeKeepsTheText() {
        open("/console/policy");
        follow("^Coding preset");
        assertThat(page.locator("#draft")).isVisible();
        assertThat(ledger.call(new GetPolicy())).isEqualTo(Policy.INITIAL);
        submit("Save, and put it in force");
        Policy coding = ledger.call(new InitPolicy(InitPolicy.Preset.CODING, true, true));
        assertThat(ledger.call(new GetPolicy())).isEqualTo(coding);

        Locator editor = page.getByLabel("The whole policy");
        editor.fill("{\"actions\": {\"pay\": {\"approval\": \"sometimes\"}}}");
        press("Save, and put it in force");
        assertThat(refusal()).containsText("'actions.pay.approval' must be one of");
        assertThat(editor).hasValue(Pattern.compile("sometimes"));

        Policy anothers = ledger.call(new SetPolicy(Policy.parse("{\"approvalMinutes\": 5}")));
        editor.fill("{}");
        press("Save, and put it in force");
        assertThat(refusal()).containsText("has changed the policy");
        assertThat(ledger.call(new GetPolicy())).isEqualTo(anothers);
    }

    @Test
    void aKeysSecretIsShownOnceAndItIsRotatedAndRevoked() {
        openAs(tenant.http.newKey(null, Permission.ADMIN).key(), "/");
        page.getByLabel("audit").check();
        page.getByLabel("Name").fill("night shift " + PoisonedTenant.MARKUP);
        page.getByLabel("Expires").fill("2999-01-31 09:00:00");
        press("Create the key");
        Http first = tenant.http.withKey(page.locator("#secret").textContent());
        first.get("/v1/memories").expect(200);
        assertShowsMarkupAsText(page.locator("h1"));
        page.reload();
        assertThat(page.content()).contains("2999-01-31 09:00:00").doesNotContain(first.key());

        follow("^night shift");
        press("Replace the secret");
        Http second = tenant.http.withKey(page.locator("#secret").textContent());
        first.get("/v1/memories").refused(401, "unauthenticated");
        second.get("/v1/memories").expect(200);

        page.reload();
        page.locator("summary").click();
        submit("Revoke the key");
        assertThat(page.locator("tbody tr").last()).containsText("revoked");
        second.get("/v1/memories").refused(401, "unauthenticated");
    }

    @Test
    void anIncidentWithSuspectsToJudgeStopsAnErasureUntilItIsForced() {
        String incident = tenant.quarantine();
        openAs(tenant.http.newKey(null, Permission.ERASE).key(), "/");
        follow("^ana");
        follow("^Dry run an erasure");
        assertThat(page.locator("#dry-run")).containsText(Pattern.compile("would be refused.*" + incident));
        assertThat(button("Destroy the text for good")).hasCount(0);

        page.getByLabel("Force").check();
        submit("Dry run");
        page.getByLabel("Reason, for").fill("asked for");
        submit("Destroy the text for good");

        assertThat(tenant.statusOf(tenant.poison)).isEqualTo(Status.ERASED);
    }

    @Test
    void aDryRunNamesTheRemarksThatQuoteTheSubject() {
        tenant.ledger.call(AddMessages.of("eve", null, Message.user("I take insulin before every long flight.")));
        tenant.ledger.call(Search.of("bob", null, "who does take insulin before every long flight"));

        open("/console/erasure?subject=eve");

        assertThat(page.locator("dl.facts dd").last()).hasText(Pattern.compile("^\\d+$"));
    }

    @Test
    void aSubjectIsExportedAndErasedAfterADryRun() throws IOException {
        tenant.converse();
        open("/console/subjects");
        follow("^ana");
        assertShowsMarkupAsText(page.locator("h1"));
        assertThat(Files.readString(page.waitForDownload(link("^Export")::click).path()))
                .contains("I keep bees", "green tea", tenant.action);

        follow("^Dry run an erasure");
        assertThat(page.locator(".figures b").first()).hasText("4");
        page.getByLabel("Also others").check();
        assertThat(button("Destroy the text for good")).isHidden();
        submit("Dry run");
        assertThat(tenant.statusOf(tenant.harmless)).isEqualTo(Status.ACTIVE);
        page.getByLabel("Reason, for").fill("asked for");
        submit("Destroy the text for good");

        assertThat(tenant.statusOf(tenant.harmless)).isEqualTo(Status.ERASED);
        assertThat(page.locator("tbody")).containsText("erased");
        assertThat(page.locator("tbody")).not().containsText("ana");
    }
}
