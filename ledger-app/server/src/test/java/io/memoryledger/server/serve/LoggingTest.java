package io.memoryledger.server.serve;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.memoryledger.engine.node.TestNode;
import io.memoryledger.web.http.HttpOptions;
import io.memoryledger.web.http.LedgerServer;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;
import org.springframework.boot.logging.LoggingSystem;

class LoggingTest {
    @Test
    void nothingThatTheNodeLogsIsLostWhileTheWebServerStarts(@TempDir Path folder) throws InterruptedException {
        // As in a new process, whatever servers this one has run.
        LoggingSystem.get(getClass().getClassLoader()).cleanUp();
        LedgerServer.startLogging();
        ListAppender<ILoggingEvent> received = new ListAppender<>();
        received.start();
        Logger background = (Logger) LoggerFactory.getLogger(LoggingTest.class);
        background.setAdditive(false);
        background.addAppender(received);
        AtomicInteger sent = new AtomicInteger();
        ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();

        try (TestNode node = TestNode.in(folder)) {
            var unused = thread.scheduleWithFixedDelay(
                    () -> background.warn("Warning {}", sent.incrementAndGet()), 0, 1, TimeUnit.MILLISECONDS);
            LedgerServer.start(node.node(), HttpOptions.ANY_PORT).close();
        } finally {
            thread.shutdown();
        }

        assertThat(thread.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        assertThat(received.list).isNotEmpty().hasSize(sent.get());
    }
}
