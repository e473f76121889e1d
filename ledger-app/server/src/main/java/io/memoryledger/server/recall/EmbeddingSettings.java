package io.memoryledger.server.recall;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.projections.recall.Embedder;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Where vectors come from: the bundled model, an endpoint, or nowhere. */
public final class EmbeddingSettings {
    private static final EmbeddingSettings OFF = new EmbeddingSettings(timeout -> Optional.empty());
    private static final EmbeddingSettings LOCAL = new EmbeddingSettings(timeout -> Optional.of(new BundledEmbedder()));

    /** Holds an endpoint's key, which as an argument would show in the list of processes. */
    public static final String KEY_VARIABLE = "LEDGER_EMBEDDINGS_KEY";

    public static final String DEFAULT_MODEL = "text-embedding-3-small";

    private final Function<Duration, Optional<Embedder>> embedders;

    private EmbeddingSettings(Function<Duration, Optional<Embedder>> embedders) {
        this.embedders = embedders;
    }

    /**
     * Reads the values of {@code --embeddings} and {@code --embeddings-model}.
     *
     * @throws IllegalArgumentException naming the flag that is wrong
     */
    static EmbeddingSettings parse(String source, @Nullable String model) {
        boolean local = source.equalsIgnoreCase("local");
        if (!local && !source.equalsIgnoreCase("off")) {
            URI url = url(source);
            String key = System.getenv().getOrDefault(KEY_VARIABLE, "").strip();
            if (!key.chars().allMatch(character -> character > ' ' && character <= '~')) {
                throw new IllegalArgumentException(KEY_VARIABLE + " holds a character that no key has");
            }
            String name = requireNonNullElse(model, DEFAULT_MODEL);
            return new EmbeddingSettings(
                    timeout -> Optional.of(new EndpointEmbedder(url, name, key.isEmpty() ? null : key, timeout)));
        }
        if (model != null) {
            throw new IllegalArgumentException("--embeddings-model needs --embeddings with a URL");
        }
        return local ? LOCAL : OFF;
    }

    /** The bundled model by itself, to measure recall against. */
    public static Embedder bundled() {
        return new BundledEmbedder();
    }

    /** The timeout is for an endpoint; the bundled model needs none. */
    Optional<Embedder> embedder(Duration timeout) {
        return embedders.apply(timeout);
    }

    /** Makes a wrong value of {@code --embeddings} a usage error. */
    public static final class Source implements ITypeConverter<String> {
        @Override
        public String convert(String value) {
            try {
                parse(value, null);
                return value;
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    private static URI url(String text) {
        String expected = "--embeddings takes local, off, or an http or https URL";
        try {
            URI url = new URI(text);
            if (url.getHost() == null || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
                throw new IllegalArgumentException(expected);
            }
            return url;
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(expected, e);
        }
    }
}
