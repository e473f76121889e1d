package io.memoryledger.server.node;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** The node's own threads. They are never interrupted, because H2 closes its file when that happens in a write. */
public final class Threads {
    private static final int PATIENCE_SECONDS = 60;

    private Threads() {}

    public static ThreadFactory named(String name) {
        CustomizableThreadFactory factory = new CustomizableThreadFactory(name + "-");
        factory.setDaemon(true);
        return factory;
    }

    /** Takes no more work, and waits for what it has. */
    public static void finish(ExecutorService executor) {
        executor.shutdown();
        try {
            executor.awaitTermination(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
