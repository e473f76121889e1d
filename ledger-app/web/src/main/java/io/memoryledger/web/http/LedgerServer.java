package io.memoryledger.web.http;

import io.memoryledger.engine.node.LedgerNode;
import java.io.IOException;
import java.net.BindException;
import java.net.UnknownHostException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.security.GeneralSecurityException;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.boot.env.DefaultPropertiesPropertySource;
import org.springframework.boot.logging.LoggingInitializationContext;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.web.util.UriComponentsBuilder;

/** HTTP, MCP and the console for one node. Whoever opened the node closes it, after this. */
public final class LedgerServer implements AutoCloseable {
    /** Another program's application.properties, in the folder where this one starts, must not configure it. */
    private static final Map<String, Object> OWN_FILE = Map.of("spring.config.name", "ledger");

    private final ConfigurableApplicationContext context;
    private final String url;

    private LedgerServer(ConfigurableApplicationContext context, String host) {
        Environment settings = context.getEnvironment();
        boolean tls = Stream.of("certificate", "key-store", "bundle")
                        .anyMatch(name -> settings.containsProperty("server.ssl." + name))
                && settings.getProperty("server.ssl.enabled", Boolean.class, true);
        this.context = context;
        this.url = UriComponentsBuilder.newInstance()
                .scheme(tls ? "https" : "http")
                .host(host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host)
                .port(settings.getRequiredProperty("local.server.port"))
                .build()
                .toUriString();
    }

    /**
     * Returns once requests are served.
     *
     * @throws IllegalStateException with one line for the operator, if the address or the TLS files are unusable
     */
    public static LedgerServer start(LedgerNode node, HttpOptions options) {
        var application = new SpringApplication(WebConfiguration.class);
        application.setWebApplicationType(WebApplicationType.SERVLET);
        application.setDefaultProperties(OWN_FILE);
        application.setRegisterShutdownHook(false);
        // As a ready singleton it is not Spring's to close.
        application.addInitializers(context -> context.getBeanFactory().registerSingleton("node", node));
        try {
            if (options.tls() != null) {
                options.tls().checkPair();
            }
            return new LedgerServer(application.run(options.asSpringArguments()), options.host());
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            throw new IllegalStateException(explain(NestedExceptionUtils.getMostSpecificCause(e), options), e);
        }
    }

    /**
     * Sets up the JSON log ahead of the node. Spring then leaves it alone; otherwise it would do this in {@link #start},
     * and drop what the node's threads log meanwhile.
     */
    public static void startLogging() {
        LoggingSystem logging = LoggingSystem.get(LedgerServer.class.getClassLoader());
        logging.beforeInitialize();
        logging.initialize(new LoggingInitializationContext(springSettings()), null, null);
    }

    /** The environment with the settings files, as Spring is going to read them. */
    public static ConfigurableEnvironment springSettings() {
        var settings = new StandardEnvironment();
        DefaultPropertiesPropertySource.addOrMerge(OWN_FILE, settings.getPropertySources());
        ConfigDataEnvironmentPostProcessor.applyTo(settings);
        return settings;
    }

    private static String explain(Throwable cause, HttpOptions options) {
        if (cause instanceof BindException || cause instanceof UnknownHostException) {
            return "cannot listen on " + options.host() + ":" + options.port() + " (" + cause.getMessage()
                    + "); choose another --host or --port";
        }
        HttpOptions.Tls tls = options.tls();
        if (cause instanceof FileSystemException unread) {
            return "cannot read " + unread.getFile()
                    + (cause instanceof NoSuchFileException ? ": there is no such file" : "");
        }
        return "cannot start the web server" + (tls == null ? "" : " with " + tls.certificate() + " and " + tls.key())
                + ": " + String.valueOf(cause.getMessage()).replaceAll("\\s+", " ");
    }

    /** Such as {@code http://127.0.0.1:8420}, with no slash at the end. */
    public String url() {
        return url;
    }

    /** Takes no more requests, and waits for those in progress. */
    @Override
    public void close() {
        context.close();
    }
}
