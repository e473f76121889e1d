package io.memoryledger.server.serve;

import io.memoryledger.engine.support.Failures;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Logs a thread that dies, and ends the process if it ran out of memory. Without its poller or its index threads a node would
 * live on and serve nothing, while a crash loses no acknowledged call.
 */
final class UncaughtErrorHandler implements Thread.UncaughtExceptionHandler {
    private static final Logger LOG = LoggerFactory.getLogger(UncaughtErrorHandler.class);

    @Override
    public void uncaughtException(Thread thread, Throwable failure) {
        try {
            LOG.error("The thread {} died: {}", thread.getName(), Failures.describe(failure));
        } finally {
            if (failure instanceof OutOfMemoryError) {
                Runtime.getRuntime().halt(1);
            }
        }
    }
}
