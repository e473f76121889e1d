package io.memoryledger.spring;

import io.memoryledger.api.axon.LedgerToken;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.axonframework.config.EventProcessingConfiguration;
import org.axonframework.eventhandling.EventTrackerStatus;
import org.axonframework.eventhandling.ReplayToken;
import org.axonframework.eventhandling.StreamingEventProcessor;
import org.axonframework.eventhandling.TrackingToken;
import org.axonframework.eventhandling.WrappedToken;
import org.axonframework.springboot.EventProcessorProperties;
import org.jspecify.annotations.Nullable;

/** The application's event processors that follow the ledger. Public only for the test slice. */
public final class LedgerProcessors {
    private final EventProcessorProperties settings;
    private final EventProcessingConfiguration processing;
    private final HandlerFailures failures;

    LedgerProcessors(
            EventProcessorProperties settings, EventProcessingConfiguration processing, HandlerFailures failures) {
        this.failures = failures;
        this.settings = settings;
        this.processing = processing;
    }

    /** Those whose settings name the source, and those that have come to hold one of its tokens. */
    public List<StreamingEventProcessor> all() {
        return processing.eventProcessors().values().stream()
                .filter(StreamingEventProcessor.class::isInstance)
                .map(StreamingEventProcessor.class::cast)
                .filter(processor -> named().contains(processor.getName())
                        || processor.processingStatus().values().stream()
                                .anyMatch(status -> isLedgers(status.getTrackingToken())))
                .toList();
    }

    /** Why each processor that cannot go on is stuck. Only the failure's type is given, as its message may hold text. */
    public Map<String, String> stuck() {
        Map<String, String> stuck = new TreeMap<>();
        for (StreamingEventProcessor processor : all()) {
            if (processor.isError()) {
                stuck.put(processor.getName(), "it failed, and has not gone on");
            }
            processor.processingStatus().values().stream()
                    .filter(EventTrackerStatus::isErrorState)
                    .forEach(status -> stuck.put(
                            processor.getName(), status.getError().getClass().getSimpleName()));
            failures.recent(processor.getName())
                    .filter(type -> processor.isRunning() && hasGivenUpASegment(processor))
                    .ifPresent(type -> stuck.putIfAbsent(processor.getName(), type));
        }
        return stuck;
    }

    /** A pooled processor lets go of a segment that fails. One that another instance has taken is that one's to report. */
    private boolean hasGivenUpASegment(StreamingEventProcessor processor) {
        String name = processor.getName();
        return processing
                .transactionManager(name)
                .fetchInTransaction(() -> processing.tokenStore(name).fetchAvailableSegments(name))
                .stream()
                .anyMatch(segment -> !processor.processingStatus().containsKey(segment.getSegmentId()));
    }

    /** The names that the settings give the source. */
    List<String> named() {
        return settings.getProcessors().entrySet().stream()
                .filter(each ->
                        LedgerAutoConfiguration.EVENTS.equals(each.getValue().getSource()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static boolean isLedgers(@Nullable TrackingToken token) {
        return token instanceof ReplayToken replay
                ? isLedgers(replay.getTokenAtReset())
                : WrappedToken.unwrap(token, LedgerToken.class).isPresent();
    }
}
