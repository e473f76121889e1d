package io.memoryledger.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.server.http.TestServer;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.regex.Pattern;

/** A browser without scripts: it keeps cookies, posts forms with their token, and follows no redirect. */
final class Visitor {
    private static final Pattern TOKEN = Pattern.compile("name=\"_csrf\" value=\"([^\"]+)\"");

    private final HttpClient client =
            HttpClient.newBuilder().cookieHandler(new CookieManager()).build();

    static Visitor signedIn(String key) {
        Visitor visitor = new Visitor();
        assertThat(visitor.post(Links.SIGN_IN, "key", key).statusCode()).isEqualTo(303);
        return visitor;
    }

    HttpResponse<String> get(String path) {
        return send(request(path));
    }

    /** Fields are pairs of a name and a value. */
    HttpResponse<String> post(String path, String... fields) {
        return send(form(path, token(), fields));
    }

    String token() {
        return TOKEN.matcher(get(Links.SIGN_IN).body())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    static HttpRequest.Builder form(String path, String token, String... fields) {
        StringBuilder body = new StringBuilder("_csrf=" + token);
        for (int i = 0; i < fields.length; i += 2) {
            body.append('&').append(Links.encode(fields[i])).append('=').append(Links.encode(fields[i + 1]));
        }
        return request(path)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString(body.toString()));
    }

    static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(TestServer.shared().url() + path));
    }

    HttpResponse<String> send(HttpRequest.Builder request) {
        return client.sendAsync(request.build(), BodyHandlers.ofString(UTF_8)).join();
    }
}
