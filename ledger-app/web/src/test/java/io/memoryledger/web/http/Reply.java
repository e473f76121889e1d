package io.memoryledger.web.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.memoryledger.api.Json;
import java.net.http.HttpHeaders;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What a server answered. */
public record Reply(int status, HttpHeaders headers, String body) {
    public JsonNode json() {
        return Json.STRICT.readTree(body);
    }

    /** The text at a JSON Pointer. */
    public String at(String pointer) {
        return json().requiredAt(pointer).asString();
    }

    public String id() {
        return at("/id");
    }

    /** One field of each of the reply's memories. */
    public List<String> memories(String field) {
        return expect(200)
                .json()
                .get("memories")
                .valueStream()
                .map(memory -> memory.get(field).asString())
                .toList();
    }

    public String header(String name) {
        return headers.firstValue(name).orElse(null);
    }

    @CanIgnoreReturnValue
    public Reply expect(int expected) {
        assertThat(status).as(body).isEqualTo(expected);
        return this;
    }

    /** Holds it to the form of every refusal, whose detail has these words. */
    @CanIgnoreReturnValue
    public Reply refused(int expected, String code, String... words) {
        expect(expected);
        assertThat(header("Content-Type")).startsWith("application/problem+json");
        assertThat(at("/code")).as(body).isEqualTo(code);
        assertThat(json().get("status").intValue()).isEqualTo(expected);
        assertThat(at("/detail")).isNotBlank().doesNotContain("java.", "jackson", "Exception", "io.memoryledger");
        for (String word : words) {
            assertThat(at("/detail")).contains(word);
        }
        return this;
    }
}
