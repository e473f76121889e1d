package io.memoryledger.server.storage;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.embeddings.BundledEmbedder;
import io.memoryledger.engine.index.EmbeddingSource;
import java.net.URI;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags that say where vectors come from. Use it as a picocli {@code @Mixin}. */
public final class EmbeddingOptions {
    /** Holds an endpoint's key, which as an argument would show in the list of processes. */
    private static final String KEY_VARIABLE = "LEDGER_EMBEDDINGS_KEY";

    private static final String DEFAULT_MODEL = "text-embedding-3-small";

    @Option(
            names = "--embeddings",
            paramLabel = "local|off|URL",
            converter = Checked.class,
            description = "What embeds texts for recall (default: local). An endpoint's key is read from "
                    + KEY_VARIABLE + ".")
    private String source = "local";

    @Option(
            names = "--embeddings-model",
            paramLabel = "NAME",
            description = "The endpoint's model (default: " + DEFAULT_MODEL + ").")
    private @Nullable String model;

    /** The value of {@code --embeddings}. */
    public String name() {
        return source;
    }

    public EmbeddingSource source() {
        return parse(source, model);
    }

    /** Throws an {@link IllegalArgumentException} that names the flag that is wrong. */
    public static EmbeddingSource parse(String source, @Nullable String model) {
        boolean local = source.equalsIgnoreCase("local");
        if (!local && !source.equalsIgnoreCase("off")) {
            URI url = url(source);
            String key = System.getenv().getOrDefault(KEY_VARIABLE, "").strip();
            if (!key.chars().allMatch(character -> character > ' ' && character <= '~')) {
                throw new IllegalArgumentException(KEY_VARIABLE + " holds a character that no key has");
            }
            return EmbeddingSource.endpoint(url, requireNonNullElse(model, DEFAULT_MODEL), key.isEmpty() ? null : key);
        }
        if (model != null) {
            throw new IllegalArgumentException("--embeddings-model needs --embeddings with a URL");
        }
        return local ? EmbeddingSource.of(new BundledEmbedder()) : EmbeddingSource.OFF;
    }

    /** Makes a wrong value of {@code --embeddings} a usage error. */
    public static final class Checked implements ITypeConverter<String> {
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
