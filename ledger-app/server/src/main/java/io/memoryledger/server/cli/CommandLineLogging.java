package io.memoryledger.server.cli;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ConfiguratorRank;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.spi.ContextAwareBase;
import org.slf4j.Logger;

/** Logging while Spring is not running: warnings only, on standard error, since standard output is a command's result. */
@ConfiguratorRank(ConfiguratorRank.CUSTOM_TOP_PRIORITY)
public final class CommandLineLogging extends ContextAwareBase implements Configurator {
    /** It quotes a malformed URL, password and all. The JDK would forget the level of a logger that nothing holds. */
    private static final java.util.logging.Logger POSTGRES_DRIVER =
            java.util.logging.Logger.getLogger("org.postgresql");

    @Override
    public ExecutionStatus configure(LoggerContext logs) {
        PatternLayoutEncoder encoder = new PatternLayoutEncoder();
        encoder.setContext(logs);
        encoder.setPattern("%level: %msg%n");
        encoder.start();
        ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
        console.setContext(logs);
        console.setTarget("System.err");
        console.setEncoder(encoder);
        console.start();
        logs.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(console);
        logs.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
        // It warns of every H2 that is newer than itself.
        logs.getLogger("org.flywaydb").setLevel(Level.ERROR);
        // It warns that it found no GPU, which the bundled model never uses.
        logs.getLogger("ai.djl.util.cuda").setLevel(Level.ERROR);
        POSTGRES_DRIVER.setLevel(java.util.logging.Level.OFF);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }
}
