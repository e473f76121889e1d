package io.memoryledger.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Json;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.server.Main;
import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.TestServer;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The command line in this JVM, as one key of one server. */
public record Cli(String url, String key) {
    public record Run(int status, String out, String err) {
        public JsonNode json() {
            assertThat(status).as(err).isZero();
            return Json.STRICT.readTree(out);
        }
    }

    public static Cli ofNewTenant() {
        Http tenant = TestServer.shared().newTenant();
        return new Cli(tenant.url(), tenant.key());
    }

    /** With no URL or key. */
    public static Run bare(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        return new Run(Main.run(new PrintWriter(out), new PrintWriter(err), args), out.toString(), err.toString());
    }

    public Run run(Object... args) {
        return bare(Stream.concat(
                        Stream.of("--url", url, "--key", key), Stream.of(args).map(Object::toString))
                .toArray(String[]::new));
    }

    /** Runs a command that must succeed, with {@code --json}. */
    public JsonNode json(Object... args) {
        return run(Stream.concat(Stream.of(args), Stream.of("--json")).toArray())
                .json();
    }

    public LedgerClient client() {
        return LedgerClient.of(url, key);
    }
}
