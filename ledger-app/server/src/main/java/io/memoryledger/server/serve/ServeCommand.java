package io.memoryledger.server.serve;

import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.core.job.JobTiming;
import io.memoryledger.engine.index.RecallIndexes;
import io.memoryledger.engine.model.ModelEndpoint;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.webhook.WebhookTarget;
import io.memoryledger.engine.webhook.Webhooks;
import io.memoryledger.server.storage.StorageOptions;
import io.memoryledger.web.http.HttpOptions;
import io.memoryledger.web.http.LedgerServer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Runs a node and its web server until the process is told to stop. */
@Command
@SuppressWarnings("NullAway.Init") // picocli sets the spec, and both files of a group that is present.
public final class ServeCommand implements Callable<Integer> {
    private static final String DATABASE_SETTING = "spring.datasource.url";

    /** As an argument, the key would show in the list of processes. */
    private static final String MODEL_KEY_VARIABLE = "LEDGER_MODEL_KEY";

    @Spec
    private CommandSpec spec;

    @Mixin
    private StorageOptions storage = new StorageOptions();

    @Option(names = "--host", paramLabel = "ADDRESS", description = "The address to listen on (default: 127.0.0.1).")
    private String host = HttpOptions.ANY_PORT.host();

    @Option(names = "--port", paramLabel = "N", description = "The port (default: 8420); 0 takes a free one.")
    private int port = URI.create(LedgerClient.DEFAULT_URL).getPort();

    @Option(
            names = "--webhook",
            paramLabel = "URL",
            description = "Post leads, waiting approvals and incidents here, signed with "
                    + WebhookTarget.SECRET_VARIABLE + ".")
    private @Nullable String webhook;

    @Option(
            names = "--model-url",
            paramLabel = "URL",
            description = "The OpenAI-compatible chat API that tenants may use. Its key is read from "
                    + MODEL_KEY_VARIABLE + ".")
    private @Nullable URI modelUrl;

    @Option(
            names = "--capture-timeout",
            paramLabel = "SECONDS",
            description = "How long one attempt at a capture or a rebuild waits for the model (default: 120).")
    private long captureTimeout = JobTiming.DEFAULT.attempt().toSeconds();

    @ArgGroup(exclusive = false)
    private @Nullable TlsFiles tls;

    private static final class TlsFiles {
        @Option(
                names = "--tls-certificate",
                required = true,
                paramLabel = "FILE",
                description = "Serve HTTPS with this PEM certificate chain.")
        Path certificate;

        @Option(
                names = "--tls-key",
                required = true,
                paramLabel = "FILE",
                description = "The certificate's PEM private key.")
        Path key;
    }

    private final UnaryOperator<String> invitation;
    private final boolean throwaway;

    public ServeCommand() {
        this(url -> "The console is at " + url + "/", false);
    }

    /**
     * For a ledger that is thrown away with its data folder, so no database that the environment names is opened.
     *
     * @param invitation says, given the server's URL, how to get into the console
     */
    public ServeCommand(UnaryOperator<String> invitation) {
        this(invitation, true);
    }

    private ServeCommand(UnaryOperator<String> invitation, boolean throwaway) {
        this.invitation = invitation;
        this.throwaway = throwaway;
    }

    @Override
    @SuppressWarnings("try") // The webhooks only need closing.
    public Integer call() throws InterruptedException {
        if (port < 0 || port > 65_535 || host.isBlank()) {
            throw new ParameterException(spec.commandLine(), "--port must be from 0 to 65535, and --host not blank");
        }
        if (captureTimeout < 1 || captureTimeout > 3_600) {
            throw new ParameterException(spec.commandLine(), "--capture-timeout must be from 1 to 3600");
        }
        var options = new HttpOptions(host, port, tls == null ? null : new HttpOptions.Tls(tls.certificate, tls.key));
        WebhookTarget target =
                webhook == null ? null : new WebhookTarget(webhook, System.getenv(WebhookTarget.SECRET_VARIABLE));
        Optional<ModelEndpoint> model = Optional.ofNullable(modelUrl).map(this::endpointAt);
        LedgerServer.startLogging();
        Thread.setDefaultUncaughtExceptionHandler(new UncaughtErrorHandler());
        RecallIndexes.loadLanguagesSoon();
        NodeSettings settings = settings()
                .withMeters(meters())
                .withJobTiming(new JobTiming(Duration.ofSeconds(captureTimeout), JobTiming.DEFAULT.firstPause()));
        var stop = new CountDownLatch(1);
        var stopped = new CompletableFuture<Boolean>();
        // The web server closes before the node, so that requests in progress are answered.
        try (LedgerNode node = LedgerNode.open(model.map(settings::withModel).orElse(settings));
                Webhooks webhooks = target == null ? null : new Webhooks(node, target);
                LedgerServer server = LedgerServer.start(node, options)) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                stop.countDown();
                stopped.join();
            }));
            PrintWriter out = spec.commandLine().getOut();
            out.println("Memory Ledger is listening on " + server.url());
            out.println("Its keys are in " + node.settings().keys());
            Path issued = node.settings().issuedKeys();
            if (!issued.equals(node.settings().keys()) && Files.exists(issued)) {
                out.println("That folder is read-only, so the keys that this node issued are in " + issued);
            }
            out.println(invitation.apply(server.url()));
            out.flush();
            stop.await();
            LoggerFactory.getLogger(ServeCommand.class).info("Stopping");
        } finally {
            stopped.complete(true);
        }
        return 0;
    }

    private ModelEndpoint endpointAt(URI url) {
        String key = System.getenv().getOrDefault(MODEL_KEY_VARIABLE, "").strip();
        try {
            return new ModelEndpoint(url, key.isEmpty() ? null : key);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(
                    spec.commandLine(), "--model-url or " + MODEL_KEY_VARIABLE + ": " + e.getMessage(), e);
        }
    }

    private NodeSettings settings() {
        NodeSettings settings = storage.settings();
        if (throwaway) {
            return NodeSettings.in(settings.data()).withEmbeddings(settings.embeddings());
        }
        // Ignoring it would quietly give this node an empty ledger of its own.
        if (settings.database().exclusive() && LedgerServer.springSettings().containsProperty(DATABASE_SETTING)) {
            throw new IllegalStateException(DATABASE_SETTING + " is not read from ledger.properties, which the other"
                    + " commands do not see; give the database with --database or SPRING_DATASOURCE_URL");
        }
        return settings;
    }

    private static PrometheusMeterRegistry meters() {
        var meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        Stream.of(new JvmMemoryMetrics(), new JvmThreadMetrics(), new ProcessorMetrics(), new UptimeMetrics())
                .forEach(binder -> binder.bindTo(meters));
        return meters;
    }
}
