package io.memoryledger.server.mcp;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.api.command.CloseSession;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.server.cli.ClientOptions;
import io.memoryledger.server.cli.LocalKey;
import io.memoryledger.web.mcp.Connection;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** MCP on standard input and output, where the process is bound to one session, if its revision has sessions. */
@Command(
        description =
                "Serve MCP on standard input and output. With no URL, it uses the local server, and starts it if it is not running.")
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
public final class McpCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private ClientOptions options = new ClientOptions();

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description =
                    "The local server's folder, whose keys/agent.key is used if no key is given. Default: ./ledger-data.")
    private Path data = Path.of("ledger-data");

    @Option(names = "--port", paramLabel = "N", description = "The local server's port. Default: 8420.")
    private int port = URI.create(LedgerClient.DEFAULT_URL).getPort();

    private @Nullable String session;

    @Override
    public Integer call() throws IOException {
        if (port < 1 || port > 65_535) {
            throw new ParameterException(spec.commandLine(), "--port must be from 1 to 65535");
        }
        PrintWriter err = spec.commandLine().getErr();
        try (var local = new LocalServer(data, port, err)) {
            Runtime.getRuntime().addShutdownHook(new Thread(local::close));
            // Another process may have started the local server, and may stop it at any time.
            Runnable ensureServer = options.givenUrl().isPresent() ? () -> {} : local::ensureRunning;
            ensureServer.run();
            LedgerClient client = client(options.givenUrl().orElse(local.url()));
            Ledger ledger = new Ledger() {
                @Override
                public <R> R call(Call<R> call) {
                    ensureServer.run();
                    return client.call(call);
                }
            };
            GetCaller.Identity key = ledger.call(new GetCaller());
            if (key.subject() == null) {
                err.println("ledger: " + Connection.NOT_PINNED);
            }
            var connection = new Connection(
                    ledger,
                    key,
                    () -> Optional.of(session(ledger)),
                    () -> "start a new conversation, and restart this MCP server in the client");
            new StdioTransport(connection, spec.commandLine().getOut()).serve(System.in);
            closeSession(client.withAttempts(1), err);
        }
        return 0;
    }

    private String session(Ledger ledger) {
        if (session == null) {
            session = ledger.call(OpenSession.of(null)).id();
        }
        return session;
    }

    private void closeSession(Ledger ledger, PrintWriter err) {
        try {
            if (session != null) {
                ledger.call(new CloseSession(session));
            }
        } catch (LedgerException refusal) {
            err.println("ledger: the session " + session + " stays open: " + refusal.detail());
        }
    }

    private LedgerClient client(String url) {
        try {
            return LedgerClient.of(url, options.givenKey().orElseGet(() -> LocalKey.read(data, "agent.key", url)));
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }
}
