package io.memoryledger.api.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Body;
import io.memoryledger.api.Call;
import io.memoryledger.api.Correlation;
import io.memoryledger.api.Json;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.routes.Endpoint;
import java.lang.reflect.RecordComponent;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns calls into HTTP requests for one server and one key. */
final class Requests {
    private static final Pattern KEY = Pattern.compile("[!-~]+");

    private final String url;
    private final String authorization;
    private final @Nullable Correlation correlation;

    Requests(String url, String key) {
        // The JDK's own check of a header would quote the key in its message.
        if (!KEY.matcher(key.strip()).matches()) {
            throw new IllegalArgumentException("The key is empty, or has characters that no key has");
        }
        this.url = checked(url.strip());
        this.authorization = "Bearer " + key.strip();
        this.correlation = null;
    }

    Requests(Requests others, Correlation correlation) {
        this.url = others.url;
        this.authorization = others.authorization;
        this.correlation = correlation;
    }

    String url() {
        return url;
    }

    HttpRequest.Builder to(String path) {
        if (!path.startsWith("/")) {
            throw new IllegalArgumentException("A path starts with a slash");
        }
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(url + path)).header("Authorization", authorization);
        if (correlation != null && correlation.correlationId() != null) {
            request.header(Correlation.CORRELATION_HEADER, correlation.correlationId());
        }
        if (correlation != null && correlation.traceId() != null) {
            request.header(Correlation.TRACE_HEADER, correlation.traceId());
        }
        return request;
    }

    HttpRequest.Builder of(Call<?> call) {
        Endpoint endpoint = Endpoint.of(call.getClass());
        ObjectNode fields = Json.STRICT.valueToTree(call);
        JsonNode body = fields;
        String path = endpoint.path();
        for (RecordComponent component : endpoint.type().getRecordComponents()) {
            String name = component.getName();
            if (endpoint.inPath(name)) {
                path = path.replace("{" + name + "}", segment(name, fields.remove(name)));
            } else if (component.isAnnotationPresent(Body.class)) {
                body = fields.path(name);
            }
        }
        if (!endpoint.hasBody()) {
            return to(path + query(fields)).method(endpoint.method(), BodyPublishers.noBody());
        }
        return to(path).header("Content-Type", "application/json")
                .method(endpoint.method(), BodyPublishers.ofByteArray(Json.STRICT.writeValueAsBytes(body)));
    }

    private static String segment(String name, @Nullable JsonNode value) {
        String text = value == null ? "" : value.asString();
        if (text.isBlank()) {
            throw RefusalCode.INVALID_REQUEST.because(name + " must not be blank");
        }
        // A server resolves these however they are encoded, and the call would reach another route.
        if (text.equals(".") || text.equals("..")) {
            throw RefusalCode.NOT_FOUND.because(name + " '" + text + "' does not exist");
        }
        return encode(name, text);
    }

    private static String query(ObjectNode fields) {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        fields.forEachEntry((name, field) -> {
            for (JsonNode value : field.isArray() ? field.values() : List.of(field)) {
                // A server takes an empty value as absent, so an empty subject would mean every subject.
                if (value.asString().isBlank() && !name.equals("cursor")) {
                    throw RefusalCode.INVALID_REQUEST.because(name + " must not be blank");
                }
                query.add(name + "=" + encode(name, value.asString()));
            }
        });
        return query.toString();
    }

    private static String encode(String name, String text) {
        // The encoder would put a question mark in its place, which names something else.
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw RefusalCode.INVALID_REQUEST.because(name + " has a lone surrogate");
        }
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** The message leaves the URL out, as a mistaken one may hold a secret. */
    private static String checked(String url) {
        String expected = "The URL must look like " + LedgerClient.DEFAULT_URL + ", with no user, query or fragment";
        URI uri;
        try {
            uri = new URI(url);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(expected + ": " + e.getReason());
        }
        boolean http = "http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme());
        boolean extras = uri.getRawUserInfo() != null || uri.getRawQuery() != null || uri.getRawFragment() != null;
        if (!http || uri.getHost() == null || uri.getPort() > 65_535 || extras) {
            throw new IllegalArgumentException(expected);
        }
        return url.replaceFirst("/+$", "");
    }
}
