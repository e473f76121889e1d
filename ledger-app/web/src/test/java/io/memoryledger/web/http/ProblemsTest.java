package io.memoryledger.web.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.web.request.Problem;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProblemsTest {
    private static final Http ADMIN = TestServer.shared().newTenant();
    private static final String SESSION = ADMIN.session("ann");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /memories | {'kind':'note','text':'a'              | not valid JSON (line 1
            /memories | {'kind':'note','text':'a'} {}          | not valid JSON
            /memories | []                                     | must be a JSON object
            /memories | null                                   | must be a JSON object
            /memories | {}                                     | kind is required
            /memories | {'kind':'note','text':'a','text':'b'}  | 'text' is given twice
            /memories | {'kind':'NOTE','text':'a'}             | 'kind' must be one of fact, quote, note, procedure
            /memories | {'kind':2,'text':'a'}                  | 'kind' must be one of
            /memories | {'kind':'note','text':7}               | 'text' must be a string
            /memories | {'kind':'note','text':{}}              | 'text' must be a string
            /memories | {'kind':'note','text':'a','tags':'b'}  | 'tags' must be a list
            /memories | {'kind':'note','text':'a','tags':[1]}  | 'tags[0]' must be a string
            /memories | {'kind':'note','text':'a','share':1}   | 'share' must be true or false
            /memories | {'kind':'note','\\ud800':'a'}          | not valid JSON
            /memories/batch | {'memories':[null]}              | memories[0] is required
            /memories/batch | {'memories':['a']}               | 'memories[0]' must be an object
            /recall   | {'session':'other'}                    | 'session' is an unknown field
            /recall   | {'limit':'5'}                          | 'limit' must be a whole number
            /recall   | {'limit':1.5}                          | 'limit' must be a whole number
            /recall   | {'limit':0}                            | limit must be at least 1
            /recall   | {'limit':-99999999999}                 | 'limit' is out of range
            /recall   | {'limit':1e99999999999}                | not valid JSON
            /recall   | {'writtenAfter':'2030-01-01T00:00'}    | 'writtenAfter' must be an ISO 8601 time
            /recall   | {'writtenAfter':[]}                    | 'writtenAfter' must be an ISO 8601 time
            /recall?limit=1 | {}                               | 'limit' is an unknown query parameter
            """)
    void aMalformedBodyIsRefusedWithItsCauseAndField(String path, String body, String detail) {
        ADMIN.post(SESSION + path, body).refused(400, "invalid_request", detail);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /v1/memories?tenant=b          | 'tenant' is an unknown query parameter
            /v1/memories/a?id=b            | 'id' is an unknown query parameter
            /v1/memories?limit=1&limit=2   | 'limit' is given twice
            /v1/memories?limit=ten         | 'limit' must be a whole number
            /v1/memories?status=gone       | 'status' must be one of
            /v1/memories?subject=%FF       | subject is not valid UTF-8
            /v1/memories?subject=%00       | NUL
            /v1/memories?asOf=yesterday    | asOf
            /v1/events?from=-1             | from must be at least 0
            """)
    void aMalformedQueryIsRefusedWithItsCauseAndField(String path, String detail) {
        ADMIN.get(path).refused(400, "invalid_request", detail);
    }

    @Test
    void aBodyIsJsonInUtf8WithOrWithoutAByteOrderMark() {
        String path = SESSION + "/recall";
        String body = Http.json("{'query':'caf\u00e9'}");

        ADMIN.send("POST", path, BodyPublishers.ofString("\uFEFF" + body + "\r\n"))
                .expect(200);
        ADMIN.send("POST", path, BodyPublishers.ofString(body), "Content-Type", "Application/JSON; charset=utf-8")
                .expect(200);
        ADMIN.send("POST", path, BodyPublishers.ofString(body, ISO_8859_1)).refused(400, "invalid_request", "UTF-8");
        ADMIN.send("POST", path, BodyPublishers.ofString(body, UTF_16)).refused(400, "invalid_request", "UTF-8");
        for (String type : List.of(
                "text/plain",
                "application/x-www-form-urlencoded",
                "multipart/form-data",
                "?",
                "*/*",
                "application/json;charset=x")) {
            ADMIN.send("POST", path, BodyPublishers.ofString(body), "Content-Type", type)
                    .refused(400, "invalid_request", "Content-Type");
        }
        ADMIN.send("DELETE", SESSION, BodyPublishers.ofString(body))
                .refused(400, "invalid_request", "'query' is an unknown");
    }

    @Test
    void anUnknownRouteOrMethodIsAProblemToo() {
        for (String path :
                List.of("/v1", "/v1/nothing", "/v1/policy/", "/v1/memories/https%3A%2F%2Fa.invalid%2F100%25")) {
            ADMIN.get(path).refused(404, "not_found");
        }
        ADMIN.withKey(null).get("/v1/nothing").refused(401, "unauthenticated");
        ADMIN.get("/v2/policy").refused(404, "not_found");
        assertThat(ADMIN.delete("/v1/policy").refused(405, "invalid_request").header("Allow"))
                .isEqualTo("GET, PUT");
    }

    @Test
    void aLongNameIsNotEchoedAtLength() {
        Reply reply =
                ADMIN.post(SESSION + "/recall", "{'%s':1}", "x".repeat(10_000)).refused(400, "invalid_request");

        assertThat(reply.body()).hasSizeLessThan(300);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GET /v1/memories?subject=%zz HTTP/1.1",
                "GET /v1/memories?subject=% HTTP/1.1",
                "GET /v1/memories/%zz HTTP/1.1",
                "GET /v1/memories/a|b HTTP/1.1",
                "GET /v1/memories/%00 HTTP/1.1",
                "GET /v1/policy;a=b HTTP/1.1",
                "GET /actuator/health/../../v1/policy HTTP/1.1",
                "GET /actuator/health/%2e%2e/prometheus HTTP/1.1",
                "GET //v1/policy HTTP/1.1",
                "GET /x/../v1 HTTP/1.1",
                "GET /v1x/../v1/policy HTTP/1.1",
                "GET /v1;a/policy HTTP/1.1",
                "GET /%761/policy HTTP/1.1",
                "BREW /v1/policy HTTP/1.1",
                "GET /v1/policy HTTP/9.9",
                "POST /v1/sessions HTTP/1.1\r\nContent-Length: many",
                "POST /v1/sessions HTTP/1.1\r\nTransfer-Encoding: chunked",
                "POST /v1/sessions HTTP/1.1\r\nTransfer-Encoding: gzip"
            })
    void whatTheWebServerOrTheFirewallRefusesIsAProblemToo(String start) throws IOException {
        try (Socket socket = ADMIN.connect(start, "not a chunk\r\n")) {
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 400")
                    .contains("application/problem+json", "\"code\":\"invalid_request\"");
        }
    }

    @Test
    void aFailureOfTheServerIsUnavailableAndSaysNothingOfItself() {
        Problem problem = Problem.of(new IllegalStateException("MARKER"));

        assertThat(problem.status()).isEqualTo(503);
        assertThat(problem.code()).isEqualTo(RefusalCode.UNAVAILABLE);
        assertThat(problem.detail()).doesNotContain("MARKER");
    }
}
