package io.memoryledger.web.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Permission;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.RevokeKey;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.query.ListSuspensions;
import io.memoryledger.fixtures.MovableClock;
import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.TestServer;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.Test;

class SignInTest {
    private final Http tenant = TestServer.shared().newTenant();

    @Test
    void signingInSetsASealedCookieAndLeadsBackOnlyToAConsolePage() {
        PlainBrowser browser = new PlainBrowser();
        assertThat(browser.get("/console/actions?decision=deny").headers().firstValue("Location"))
                .contains("/console/sign-in?next=%2Fconsole%2Factions%3Fdecision%3Ddeny");

        HttpResponse<String> signedIn =
                browser.post(ConsoleLinks.SIGN_IN, "key", tenant.key() + "\n", "next", "/console/actions");
        assertThat(signedIn.headers().firstValue("Location")).contains("/console/actions");
        assertThat(signedIn.headers().allValues("Set-Cookie"))
                .filteredOn(cookie -> cookie.startsWith(KeyCookie.NAME))
                .singleElement()
                .asString()
                .contains("HttpOnly", "SameSite=Strict")
                .doesNotContain(tenant.key());
        assertThat(browser.get("/v1/caller").statusCode()).isEqualTo(401);
        assertThat(List.of("//away.invalid", "https://away.invalid", "/console/a/../../v1/keys", "/\\away.invalid"))
                .allSatisfy(next -> assertThat(ConsoleLinks.own(next)).isEqualTo("/"));

        browser.post("/console/sign-out");
        assertThat(browser.get("/").statusCode()).isEqualTo(303);
    }

    @Test
    void signingOutEndsEveryCopyOfTheCookieAndNoOtherSignIn() {
        PlainBrowser elsewhere = PlainBrowser.signedIn(tenant.key());
        PlainBrowser browser = new PlainBrowser();
        String replaced = signIn(browser);
        String copy = signIn(browser);
        assertThat(statusWith(replaced)).isEqualTo(303);
        assertThat(statusWith(copy)).isEqualTo(200);

        browser.post("/console/sign-out");

        assertThat(statusWith(copy)).isEqualTo(303);
        assertThat(elsewhere.get("/").statusCode()).isEqualTo(200);
    }

    private String signIn(PlainBrowser browser) {
        return browser.post(ConsoleLinks.SIGN_IN, "key", tenant.key())
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow()
                .replaceFirst(";.*", "");
    }

    private int statusWith(String cookie) {
        return tenant.withKey(null)
                .send("GET", "/", BodyPublishers.noBody(), "Cookie", cookie)
                .status();
    }

    @Test
    void aKeyWithNoPagesCannotSignIn() {
        PlainBrowser browser = new PlainBrowser();
        assertThat(browser.post(ConsoleLinks.SIGN_IN, "key", "no.such-key").statusCode())
                .isEqualTo(401);
        assertThat(browser.post(
                                ConsoleLinks.SIGN_IN,
                                "key",
                                tenant.newKey("ana", Permission.RECALL).key())
                        .statusCode())
                .isEqualTo(403);
        assertThat(browser.post(
                                ConsoleLinks.SIGN_IN,
                                "key",
                                TestServer.shared().as("operator").key())
                        .statusCode())
                .isEqualTo(403);
        assertThat(browser.get("/").statusCode()).isEqualTo(303);
    }

    @Test
    void revokingTheKeyEndsTheVisitAtOnce() {
        IssuedKey key = tenant.ledger().call(new CreateKey("analyst", List.of(Permission.RESPOND), null));
        PlainBrowser browser = PlainBrowser.signedIn(key.key());
        assertThat(browser.get("/").statusCode()).isEqualTo(200);
        tenant.ledger().call(new RevokeKey(key.id()));
        assertThat(browser.get("/").headers().firstValue("Location")).contains(ConsoleLinks.SIGN_IN);
    }

    @Test
    void aFormWithoutItsTokenOrFromAnotherOriginChangesNothing() {
        PlainBrowser browser = PlainBrowser.signedIn(tenant.key());
        String[] fields = {"what", "channel", "name", "email", "reason", "a test"};
        String path = "/console/suspensions";
        assertThat(List.of(
                        browser.form(path, "", fields),
                        browser.form(path, new PlainBrowser().token(), fields),
                        browser.form(path, browser.token(), fields).header("Sec-Fetch-Site", "same-site")))
                .allSatisfy(forged -> {
                    HttpResponse<String> refusal = browser.send(forged);
                    assertThat(refusal.statusCode()).isEqualTo(403);
                    assertThat(refusal.body()).contains("did not come from this console");
                });
        assertThat(tenant.ledger().call(new ListSuspensions()).suspensions()).isEmpty();
        browser.post(path, fields);
        assertThat(tenant.ledger().call(new ListSuspensions()).suspensions()).hasSize(1);
    }

    @Test
    void anyNodeWithTheServersSecretOpensTheCookieUntilItLapses() {
        MovableClock clock = new MovableClock();
        byte[] secret = new byte[32];
        var signIn = KeyCookie.SignIn.withNewId("key.secret");
        String encrypted = new KeyCookie(secret, clock).encrypt(signIn);
        KeyCookie otherNode = new KeyCookie(secret, clock);

        assertThat(otherNode.open(encrypted)).contains(signIn);
        assertThat(new KeyCookie("x".repeat(32).getBytes(UTF_8), clock).open(encrypted))
                .isEmpty();
        assertThat(List.of("", "%", "AAAA", encrypted.substring(4), encrypted + "AAAA"))
                .allMatch(damaged -> otherNode.open(damaged).isEmpty());
        clock.advance(KeyCookie.LIFETIME);
        assertThat(otherNode.open(encrypted)).isEmpty();
    }
}
