package io.memoryledger.web.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import io.memoryledger.api.command.InitPolicy;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.query.GetPolicy;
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
}
