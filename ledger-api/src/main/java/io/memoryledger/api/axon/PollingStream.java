package io.memoryledger.api.axon;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.axonframework.common.stream.BlockingStream;
import org.axonframework.eventhandling.TrackedEventMessage;

/** Holds one page of events. A failure reaches the processor, which opens a new stream from its stored token. */
final class PollingStream implements BlockingStream<TrackedEventMessage<?>> {
    private final EventCursor cursor;
    private final Duration interval;
    private final Deque<TrackedEventMessage<?>> page = new ArrayDeque<>();
    private long nextPoll = System.nanoTime();
    private volatile boolean closed;

    PollingStream(EventCursor cursor, Duration interval) {
        this.cursor = cursor;
        this.interval = interval;
    }

    @Override
    public Optional<TrackedEventMessage<?>> peek() {
        if (page.isEmpty() && !closed && System.nanoTime() - nextPoll >= 0) {
            page.addAll(cursor.next());
            nextPoll = System.nanoTime() + (page.isEmpty() ? interval.toNanos() : 0);
        }
        return Optional.ofNullable(page.peek());
    }

    @Override
    public boolean hasNextAvailable(int timeout, TimeUnit unit) throws InterruptedException {
        long start = System.nanoTime();
        while (peek().isEmpty()) {
            long left = unit.toNanos(timeout) - (System.nanoTime() - start);
            if (left <= 0 || closed) {
                return false;
            }
            TimeUnit.NANOSECONDS.sleep(Math.min(left, nextPoll - System.nanoTime()));
        }
        return true;
    }

    @Override
    public TrackedEventMessage<?> nextAvailable() throws InterruptedException {
        while (!hasNextAvailable(1, TimeUnit.MINUTES)) {
            if (closed) {
                throw new IllegalStateException("The stream is closed");
            }
        }
        return page.remove();
    }

    @Override
    public void close() {
        closed = true;
    }
}
