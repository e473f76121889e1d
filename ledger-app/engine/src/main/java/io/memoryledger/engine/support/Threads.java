package io.memoryledger.engine.support;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.springframework.util.CustomizableThreadCreator;

/** The node's own threads. They are never interrupted, because H2 closes its file when that happens in a write. */
public final class Threads {
    private static final int TIMEOUT_SECONDS = 60;

    private Threads() {}

    public static ThreadFactory named(String name) {
        CustomizableThreadCreator threads = new CustomizableThreadCreator(name + "-");
        threads.setDaemon(true);
        return threads::createThread;
    }

    /** Takes no more work, and waits for what it has. */
    public static void finish(ExecutorService executor) {
        executor.shutdown();
        try {
            executor.awaitTermination(TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
