package io.memoryledger.server.storage;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.embeddings.BundledEmbedder;
import io.memoryledger.embeddings.FolderEmbedder;
import io.memoryledger.embeddings.FolderReranker;
import io.memoryledger.engine.index.EmbeddingSource;
import io.memoryledger.projections.recall.Prefixes;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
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
            paramLabel = "local|off|DIR|URL",
            converter = Checked.class,
            description = "What embeds texts for recall (default: local). An endpoint's key is read from "
                    + KEY_VARIABLE + ".")
    private String source = "local";

    @Option(
            names = "--embeddings-model",
            paramLabel = "NAME",
            description = "The endpoint's model (default: " + DEFAULT_MODEL + ").")
    private @Nullable String model;

    @Option(
            names = "--embeddings-query-prefix",
            paramLabel = "TEXT",
            description = "Put before each query, such as 'query: ' (default: what the folder's model names).")
    private @Nullable String queryPrefix;

    @Option(
            names = "--embeddings-document-prefix",
            paramLabel = "TEXT",
            description = "Put before each memory, such as 'passage: '.")
    private @Nullable String documentPrefix;

    @Option(
            names = "--reranker",
            paramLabel = "DIR",
            description = "A cross-encoder in ONNX, which orders each search's best results again.")
    private @Nullable Path reranker;

    private @Nullable EmbeddingSource opened;

    /** The value of {@code --embeddings}. */
    public String name() {
        return source;
    }

    /** A model in a folder is loaded now, so that a wrong one stops the start. */
    public EmbeddingSource source() {
        if (opened == null) {
            EmbeddingSource vectors = parse(source, model, new Prefixes(queryPrefix, documentPrefix));
            try {
                opened = reranker == null ? vectors : vectors.rerankedBy(new FolderReranker(reranker));
            } catch (IOException e) {
                throw new IllegalArgumentException(
                        "--reranker " + reranker + " does not load, as " + e.getMessage(), e);
            }
        }
        return opened;
    }

    /** Throws an {@link IllegalArgumentException} that names the flag that is wrong. */
    public static EmbeddingSource parse(String source, @Nullable String model) {
        return parse(source, model, Prefixes.UNSET);
    }

    private static EmbeddingSource parse(String source, @Nullable String model, Prefixes prefixes) {
        if (!isBuiltIn(source) && !isFolder(source)) {
            String key = System.getenv().getOrDefault(KEY_VARIABLE, "").strip();
            if (!key.chars().allMatch(character -> character > ' ' && character <= '~')) {
                throw new IllegalArgumentException(KEY_VARIABLE + " holds a character that no key has");
            }
            return EmbeddingSource.endpoint(
                    url(source), requireNonNullElse(model, DEFAULT_MODEL), key.isEmpty() ? null : key, prefixes);
        }
        if (model != null) {
            throw new IllegalArgumentException("--embeddings-model needs --embeddings with a URL");
        }
        if (isBuiltIn(source)) {
            if (!prefixes.equals(Prefixes.UNSET)) {
                throw new IllegalArgumentException("a prefix needs --embeddings with a folder or a URL");
            }
            return source.equalsIgnoreCase("local") ? EmbeddingSource.of(new BundledEmbedder()) : EmbeddingSource.OFF;
        }
        try {
            return EmbeddingSource.of(new FolderEmbedder(Path.of(source), prefixes));
        } catch (IOException e) {
            throw new IllegalArgumentException("--embeddings " + source + " does not load, as " + e.getMessage(), e);
        }
    }

    private static boolean isBuiltIn(String source) {
        return source.equalsIgnoreCase("local") || source.equalsIgnoreCase("off");
    }

    private static boolean isFolder(String source) {
        return new File(source).isDirectory();
    }

    /** Makes a wrong value of {@code --embeddings} a usage error. */
    public static final class Checked implements ITypeConverter<String> {
        @Override
        public String convert(String value) {
            try {
                if (!isFolder(value)) {
                    parse(value, null);
                }
                return value;
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    private static URI url(String text) {
        String expected = "--embeddings takes local, off, or an http or https URL, or a folder that exists";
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
