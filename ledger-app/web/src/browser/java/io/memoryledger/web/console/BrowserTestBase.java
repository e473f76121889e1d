package io.memoryledger.web.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** One Chromium for all tests. Each gets a poisoned tenant and a page of its own, and fails if a script does. */
abstract class BrowserTestBase {
    private static final int PATIENCE_MILLISECONDS = Integer.getInteger("ledger.patience", 60_000);
    private static Browser browser;

    final PoisonedTenant tenant = new PoisonedTenant();
    final Ledger ledger = tenant.ledger;
    private final List<String> faults = new ArrayList<>();
    Page page;

    @BeforeAll
    static void launch() {
        if (browser == null) {
            Playwright playwright = InstalledChromium.driver();
            Runtime.getRuntime().addShutdownHook(new Thread(playwright::close));
            browser = InstalledChromium.launch(playwright);
            PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLISECONDS);
        }
    }

    /** Markup that became live would ask for its image, or trip the content policy: both are faults here. */
    @BeforeEach
    void watch() {
        page = browser.newContext(new Browser.NewContextOptions().setViewportSize(1280, 860))
                .newPage();
        page.context().setDefaultTimeout(PATIENCE_MILLISECONDS);
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error") && !message.text().matches(".*status of (400|403|404|409|502).*")) {
                faults.add(message.text());
            }
        });
        page.onRequest(request -> {
            if (!request.url().startsWith(tenant.http.url()) || request.url().endsWith("/x")) {
                faults.add("requested " + request.url());
            }
        });
    }

    @AfterEach
    void nothingRanOrLeftTheServer() {
        page.context().close();
        assertThat(faults).isEmpty();
    }

    void open(String path) {
        openAs(tenant.http.key(), path);
    }

    void openAs(String key, String path) {
        page.navigate(tenant.http.url() + ConsoleLinks.signIn(path));
        page.getByLabel("Key").fill(key);
        page.keyboard().press("Enter");
        assertThat(button("Sign out")).isVisible();
        page.waitForLoadState();
    }

    void go(String path) {
        page.navigate(tenant.http.url() + path);
    }

    String session(String subject) {
        return ledger.call(OpenSession.of(subject)).id();
    }

    String write(String session, Write write) {
        return ledger.call(new WriteMemory(session, write)).id();
    }

    void assertShowsMarkupAsText(Locator part) {
        assertThat(part).containsText(PoisonedTenant.MARKUP);
        assertThat(page.locator("#main script, #main img")).hasCount(0);
    }

    Locator link(String name) {
        return page.getByRole(
                AriaRole.LINK, new Page.GetByRoleOptions().setName(Pattern.compile(name.replace("/", "\\/"))));
    }

    Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator card(String text) {
        return page.locator(".cards > li", new Page.LocatorOptions().setHasText(text));
    }

    Locator notice() {
        return page.locator("#notice");
    }

    Locator refusal() {
        return page.getByRole(AriaRole.ALERT);
    }

    /** Follows a link, and waits for the new page's scripts. */
    void follow(String name) {
        link(name).first().click();
        page.waitForLoadState();
    }

    void press(String name) {
        page.waitForLoadState();
        button(name).first().click();
    }

    /** Presses a button whose form goes through, and waits for the next page. */
    void submit(String name) {
        page.waitForLoadState();
        page.waitForResponse(
                response -> response.request().isNavigationRequest(),
                () -> button(name).first().click());
        assertThat(page.locator("body[aria-busy]")).hasCount(0);
        page.waitForLoadState();
    }
}
