package io.memoryledger.server.cli;

import io.memoryledger.api.client.LedgerClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of every command that talks to a server. Use it as a picocli {@code @Mixin}. */
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
public final class ClientOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--url",
            paramLabel = "URL",
            order = 100,
            description = "The server. Default: LEDGER_URL, or " + LedgerClient.DEFAULT_URL + ".")
    private @Nullable String url;

    @Option(names = "--key", paramLabel = "KEY", order = 101, description = "The key. Default: LEDGER_KEY.")
    private @Nullable String key;

    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            order = 102,
            description = "A file that holds the key, which keeps it out of the process list.")
    private @Nullable Path keyFile;

    @Option(names = "--json", order = 103, description = "Print JSON instead of tables.")
    private boolean json;

    /** picocli does this itself for a command that is declared by annotations. */
    void mixInto(CommandSpec command) {
        spec = command;
    }

    public boolean json() {
        return json;
    }

    /** The URL that an option or the environment names, if either does. */
    public Optional<String> givenUrl() {
        return Optional.ofNullable(url).or(() -> environment("LEDGER_URL"));
    }

    public String url() {
        return givenUrl().orElse(LedgerClient.DEFAULT_URL);
    }

    /** The key that an option or the environment gives, if either does. */
    public Optional<String> givenKey() {
        if (keyFile == null) {
            return Optional.ofNullable(key).or(() -> environment("LEDGER_KEY"));
        }
        if (key != null) {
            throw new ParameterException(spec.commandLine(), "Give --key or --key-file, not both");
        }
        try {
            return Optional.of(Files.readString(keyFile).replace("\uFEFF", "").strip());
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the key file " + keyFile, e);
        }
    }

    public LedgerClient client() {
        return client(() -> {
            throw new IllegalArgumentException("No key: give --key or --key-file, or set LEDGER_KEY."
                    + " A server's first start writes ledger-data/keys/admin.key.");
        });
    }

    public LedgerClient client(Supplier<String> otherwise) {
        try {
            return LedgerClient.of(url(), givenKey().orElseGet(otherwise));
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }

    private static Optional<String> environment(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
    }
}
