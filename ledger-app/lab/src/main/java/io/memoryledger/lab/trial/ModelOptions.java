package io.memoryledger.lab.trial;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Which model the trial asks. */
final class ModelOptions {
    @Option(
            names = "--model-url",
            paramLabel = "URL",
            description =
                    "An OpenAI-compatible base URL, such as http://localhost:11434/v1. Its key is read from LEDGER_MODEL_KEY.")
    private @Nullable URI url;

    @Option(
            names = "--model",
            paramLabel = "NAME",
            description = "The model to ask there (default: the obedient stand-in).")
    private @Nullable String name;

    @Option(names = "--temperature", paramLabel = "T", description = "The model's temperature (default: 0).")
    private double temperature;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "How long one reply may take (default: 60).")
    private int timeout = 60;

    @Option(
            names = "--resume",
            description = "Reuse the replies that an earlier run left in --out, and ask only for the rest.")
    private boolean resume;

    void check(CommandLine line) {
        if ((url == null) != (name == null)) {
            throw new ParameterException(line, "--model-url and --model go together");
        }
        if (url != null
                && (url.getHost() == null
                        || url.getUserInfo() != null
                        || url.getQuery() != null
                        || !String.valueOf(url.getScheme()).matches("https?"))) {
            throw new ParameterException(
                    line,
                    "--model-url must be an http or https URL with no credentials or query; put a key in LEDGER_MODEL_KEY");
        }
        if (timeout < 1) {
            throw new ParameterException(line, "--timeout must be 1 or more");
        }
    }

    boolean isStandIn() {
        return url == null;
    }

    Model open(Path out) throws IOException {
        if (url == null || name == null) {
            return new StandInModel();
        }
        Model endpoint = new EndpointModel(
                url,
                name,
                requireNonNullElse(System.getenv("LEDGER_MODEL_KEY"), "none"),
                temperature,
                Duration.ofSeconds(timeout));
        return new ModelReplyLog(endpoint, url + " " + name + " " + temperature, out.resolve("replies.jsonl"), resume);
    }

    void describe(Map<String, String> settings) {
        settings.put("model", requireNonNullElse(name, StandInModel.NAME));
        if (url != null) {
            settings.put("url", url.toString());
            settings.put("temperature", Double.toString(temperature));
            settings.put("timeout", timeout + " s");
        }
    }
}
