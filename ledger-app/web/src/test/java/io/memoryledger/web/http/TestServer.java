package io.memoryledger.web.http;

import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.springframework.util.FileSystemUtils;

/** One server in this JVM for all tests, which keep apart by taking a tenant each. Embeddings are off. */
public final class TestServer {
    private static TestServer shared;

    private final LedgerNode node;
    private final LedgerServer server;

    private TestServer(Path data) {
        node = LedgerNode.open(NodeSettings.in(data));
        server = LedgerServer.start(node, HttpOptions.ANY_PORT);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.close();
            node.close();
            FileSystemUtils.deleteRecursively(data.toFile());
        }));
    }

    public static synchronized TestServer shared() {
        if (shared == null) {
            try {
                shared = new TestServer(Files.createTempDirectory("ledger-test"));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return shared;
    }

    public String url() {
        return server.url();
    }

    public LedgerNode node() {
        return node;
    }

    /** Under one of the keys that a first start writes: operator, admin or agent. */
    public Http as(String key) {
        try {
            return new Http(
                    url(),
                    Files.readString(node.settings().keys().resolve(key + ".key"))
                            .strip());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An empty tenant, under a key with every permission. */
    public Http newTenant() {
        return new Http(
                url(),
                node.dispatch(
                                Caller.OPERATOR,
                                new CreateTenant(UUID.randomUUID().toString()))
                        .reply()
                        .key());
    }
}
