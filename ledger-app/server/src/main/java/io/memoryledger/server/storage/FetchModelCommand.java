package io.memoryledger.server.storage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.server.cli.Progress;
import io.memoryledger.server.cli.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Downloads a public ONNX model for {@code --embeddings} or {@code --reranker}. No other command reaches the hub. */
@Command(description = "Download a public ONNX model from the Hugging Face hub, for --embeddings or --reranker.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class FetchModelCommand implements Callable<Integer> {
    private static final Pattern NAME = Pattern.compile("\\w[\\w.-]*/(\\w[\\w.-]*)");
    private static final String WEIGHTS = "onnx/model.onnx";
    private static final List<String> SETTINGS = List.of(
            "tokenizer.json",
            "tokenizer_config.json",
            "config.json",
            "modules.json",
            "sentence_bert_config.json",
            "config_sentence_transformers.json",
            "1_Pooling/config.json");

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "OWNER/NAME",
            description = "Such as sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2.")
    private String name;

    @Option(names = "--to", paramLabel = "DIR", description = "A new folder. Default: models/NAME.")
    private @Nullable Path to;

    @Option(
            names = "--onnx",
            paramLabel = "FILE",
            description = "Which of its ONNX files, such as a quantised one. Default: " + WEIGHTS + ".")
    private @Nullable String onnx;

    @Option(
            names = "--hub",
            paramLabel = "URL",
            defaultValue = "${env:HF_ENDPOINT:-https://huggingface.co}",
            description = "Default: HF_ENDPOINT, or https://huggingface.co.")
    private String hubUrl;

    @Override
    public Integer call() throws IOException {
        Matcher parts = NAME.matcher(name);
        if (!parts.matches()) {
            throw new ParameterException(spec.commandLine(), "A model's name is OWNER/NAME");
        }
        Path folder = (to == null ? Path.of("models", parts.group(1)) : to).toAbsolutePath();
        if (Files.exists(folder)) {
            throw new IOException(folder + " exists already. Delete it, or name another with --to");
        }
        Hub hub = new Hub(hubUrl, name);
        Map<String, Hub.File> wanted = choose(hub.files());
        // A download that breaks off must not pass for a model.
        Path draft = Files.createDirectories(
                Path.of(folder + "." + ProcessHandle.current().pid() + ".partial"));
        long bytes = wanted.values().stream().mapToLong(Hub.File::size).sum();
        try (ProgressBar bar =
                Progress.bar("Fetching (KiB)", bytes >> 10, spec.commandLine().getErr())) {
            AtomicLong fetched = new AtomicLong();
            for (Map.Entry<String, Hub.File> file : wanted.entrySet()) {
                hub.download(
                        file.getValue(),
                        draft.resolve(file.getKey()),
                        count -> bar.stepTo(fetched.addAndGet(count) >> 10));
            }
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            FileSystemUtils.deleteRecursively(draft);
        }
        spec.commandLine()
                .getOut()
                .println(Terminal.line("The model is in " + folder
                        + ". Give that to --embeddings, or a cross-encoder's to --reranker."));
        return 0;
    }

    /** By the name that each gets here. Those names are fixed, so the hub cannot choose where a file goes. */
    private Map<String, Hub.File> choose(Map<String, Hub.File> files) throws IOException {
        Hub.File weights = onnx == null ? files.getOrDefault(WEIGHTS, files.get("model.onnx")) : files.get(onnx);
        if (weights == null) {
            List<String> others = files.keySet().stream()
                    .filter(path -> path.endsWith(".onnx"))
                    .toList();
            throw new IOException(name + " has no " + requireNonNullElse(onnx, WEIGHTS)
                    + (others.isEmpty()
                            ? ", nor any ONNX file. Fetch an ONNX export of it"
                            : ". Give --onnx one of " + others));
        }
        if (!files.containsKey("tokenizer.json")) {
            throw new IOException(name + " has no tokenizer.json");
        }
        Map<String, Hub.File> wanted = new LinkedHashMap<>(Map.of(WEIGHTS, weights));
        // Weights over 2 GB are in a second file, which the first names.
        Hub.File data = files.get(weights.path() + "_data");
        if (data != null) {
            wanted.put("onnx/" + Path.of(data.path()).getFileName(), data);
        }
        SETTINGS.stream().filter(files::containsKey).forEach(path -> wanted.put(path, requireNonNull(files.get(path))));
        return wanted;
    }
}
