package io.memoryledger.spring.test;

import static org.awaitility.Awaitility.await;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.query.ListEvents;
import io.memoryledger.spring.LedgerProcessors;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import org.axonframework.config.EventProcessingConfiguration;
import org.axonframework.eventhandling.EventProcessor;
import org.axonframework.eventhandling.EventTrackerStatus;
import org.axonframework.eventhandling.StreamingEventProcessor;

/** Waits for the application's processors, after a test has reached the ledger through the application's own code. */
public final class ProcessorWait {
    private final Ledger ledger;
    private final LedgerProcessors processors;
    private final EventProcessingConfiguration processing;

    ProcessorWait(Ledger ledger, LedgerProcessors processors, EventProcessingConfiguration processing) {
        this.ledger = ledger;
        this.processors = processors;
        this.processing = processing;
    }

    /**
     * Returns once every running processor on the ledger has handled all its events, including those that the handlers
     * caused. It fails at once if a processor is stuck, and otherwise after a minute.
     */
    public void untilCaughtUp() {
        await("the processors to handle the ledger's events")
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofMinutes(1))
                .until(this::caughtUp);
    }

    private boolean caughtUp() {
        Map<String, String> stuck = processors.stuck();
        if (!stuck.isEmpty()) {
            throw new AssertionError("These processors are stuck: " + stuck);
        }
        long size = size();
        return processing.eventProcessors().values().stream().allMatch(this::hasStarted)
                && processors.all().stream().filter(EventProcessor::isRunning).allMatch(each -> hasHandled(each, size))
                && size() == size;
    }

    private boolean hasStarted(EventProcessor processor) {
        return !(processor instanceof StreamingEventProcessor streaming)
                || !streaming.isRunning()
                || !streaming.processingStatus().isEmpty();
    }

    private boolean hasHandled(StreamingEventProcessor processor, long size) {
        Collection<EventTrackerStatus> segments = processor.processingStatus().values();
        return segments.size() == processing.tokenStore(processor.getName()).fetchSegments(processor.getName()).length
                && segments.stream()
                        .allMatch(status -> status.getCurrentPosition().orElse(-1) == size - 1);
    }

    private long size() {
        return ledger.call(new ListEvents(0L, 1)).size();
    }
}
