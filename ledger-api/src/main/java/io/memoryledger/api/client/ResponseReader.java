package io.memoryledger.api.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import java.util.Arrays;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Reads what a server answered. */
final class ResponseReader {
    private ResponseReader() {}

    static boolean succeeded(int status) {
        return status == 200 || status == 201;
    }

    static <T> T read(byte[] body, Class<T> type) {
        if (type == String.class) {
            return type.cast(new String(body, UTF_8));
        }
        try {
            return Optional.ofNullable(Json.TOLERANT.readValue(body, type)).orElseThrow(ResponseReader::foreign);
        } catch (JacksonException e) {
            // The parser's message quotes the reply, which may hold a new key.
            throw foreign();
        }
    }

    private static LedgerException foreign() {
        return RefusalCode.UNAVAILABLE.because("the server's reply is not a ledger's; check the URL");
    }

    /** A proxy, or a later server, may answer with no code that this client knows. The status then decides. */
    static LedgerException refusal(int status, byte[] body) {
        JsonNode problem = problem(body);
        String named = problem.path("code").asString("");
        RefusalCode code = Arrays.stream(RefusalCode.values())
                .filter(known -> known.wire().equals(named))
                .findFirst()
                .orElseGet(() -> byStatus(status));
        String unexplained = status / 100 == 3
                ? "the server answered with a redirect (HTTP " + status + "), which is not followed; check the URL"
                : "the server answered HTTP " + status;
        return code.because(problem.path("detail").stringValueOpt().orElse(unexplained));
    }

    private static RefusalCode byStatus(int status) {
        return switch (status) {
            case 401 -> RefusalCode.UNAUTHENTICATED;
            case 403 -> RefusalCode.FORBIDDEN;
            case 404 -> RefusalCode.NOT_FOUND;
            case 409 -> RefusalCode.CONFLICT;
            case 413, 414, 431 -> RefusalCode.TOO_LARGE;
            case 429 -> RefusalCode.RATE_LIMITED;
            default -> status / 100 == 4 ? RefusalCode.INVALID_REQUEST : RefusalCode.UNAVAILABLE;
        };
    }

    private static JsonNode problem(byte[] body) {
        try {
            return Json.TOLERANT.readTree(body);
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }
}
