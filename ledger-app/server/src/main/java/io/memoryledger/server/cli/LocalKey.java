package io.memoryledger.server.cli;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** The keys that a server's first start wrote, for commands that are run beside it with no key of their own. */
public final class LocalKey {
    private static final Set<String> LOCAL_HOSTS = Set.of("localhost", "127.0.0.1", "[::1]");

    private LocalKey() {}

    /**
     * Reads one. It is never sent to another machine.
     *
     * @throws IllegalArgumentException if there is none for the server at this URL
     */
    public static String read(Path data, String name, String url) {
        Path file = data.resolve("keys").resolve(name);
        String noKey = "No key: give --key or --key-file, or set LEDGER_KEY. ";
        if (!LOCAL_HOSTS.contains(String.valueOf(URI.create(url).getHost()))) {
            throw new IllegalArgumentException(noKey + "The local " + name + " is for a server on this machine.");
        }
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    noKey + "Cannot read " + file.toAbsolutePath() + ", which a new ledger's first start writes.", e);
        }
    }
}
