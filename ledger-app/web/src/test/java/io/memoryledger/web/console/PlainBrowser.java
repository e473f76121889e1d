package io.memoryledger.web.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.web.http.TestServer;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.regex.Pattern;

/** A browser without scripts: it keeps cookies, posts forms with their token, and follows no redirect. */
public final class PlainBrowser {
    private static final Pattern TOKEN = Pattern.compile("name=\"_csrf\" value=\"([^\"]+)\"");

    private final HttpClient client;
    private final String url;

    PlainBrowser() {
        this(TestServer.shared().url());
    }

    public PlainBrowser(String url) {
        this(HttpClient.newBuilder().cookieHandler(new CookieManager()).build(), url);
    }

    private PlainBrowser(HttpClient client, String url) {
        this.client = client;
        this.url = url;
    }

    /** The same browser, with its cookies, reaching another node. */
    public PlainBrowser at(String otherUrl) {
        return new PlainBrowser(client, otherUrl);
    }

    static PlainBrowser signedIn(String key) {
        return signedIn(TestServer.shared().url(), key);
    }

    static PlainBrowser signedIn(String url, String key) {
        PlainBrowser browser = new PlainBrowser(url);
        assertThat(browser.post(ConsoleLinks.SIGN_IN, "key", key).statusCode()).isEqualTo(303);
        return browser;
    }

    public HttpResponse<String> get(String path) {
        return send(request(path));
    }

    /** Fields are pairs of a name and a value. */
    public HttpResponse<String> post(String path, String... fields) {
        return send(form(path, token(), fields));
    }

    /** Posts a form that must go through, and gets the page that it leads to. */
    HttpResponse<String> submit(String path, String... fields) {
        HttpResponse<String> sent = post(path, fields);
        assertThat(sent.statusCode()).as(sent.body()).isEqualTo(303);
        return get(sent.headers().firstValue("Location").orElseThrow());
    }

    public String token() {
        return TOKEN.matcher(get(ConsoleLinks.SIGN_IN).body())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    public HttpRequest.Builder form(String path, String token, String... fields) {
        StringBuilder body = new StringBuilder("_csrf=" + token);
        for (int i = 0; i < fields.length; i += 2) {
            body.append('&')
                    .append(ConsoleLinks.encode(fields[i]))
                    .append('=')
                    .append(ConsoleLinks.encode(fields[i + 1]));
        }
        return request(path)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString(body.toString()));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url + path));
    }

    public HttpResponse<String> send(HttpRequest.Builder request) {
        return client.sendAsync(request.build(), BodyHandlers.ofString(UTF_8)).join();
    }
}
