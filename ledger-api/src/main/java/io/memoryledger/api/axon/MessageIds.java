package io.memoryledger.api.axon;

import io.memoryledger.api.Correlation;
import io.memoryledger.api.event.RecordedEvent;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.axonframework.messaging.Message;
import org.axonframework.messaging.correlation.MessageOriginProvider;

/** Carries Axon's correlation and trace ids to the ledger's events, and back. */
final class MessageIds {
    private static final String CORRELATION = MessageOriginProvider.getDefaultCorrelationKey();
    private static final String TRACE = MessageOriginProvider.getDefaultTraceKey();

    private MessageIds() {}

    /** A message that lacks one of the ids starts a flow, and its own identifier stands in. */
    static Correlation of(Message<?> message) {
        return new Correlation(id(message, CORRELATION), id(message, TRACE));
    }

    static Map<String, String> metaDataOf(RecordedEvent recorded) {
        Map<String, String> metaData = new HashMap<>(Map.of("actor", recorded.actor()));
        Optional<Correlation> ids = Optional.ofNullable(recorded.correlation());
        ids.map(Correlation::correlationId).ifPresent(id -> metaData.put(CORRELATION, id));
        ids.map(Correlation::traceId).ifPresent(id -> metaData.put(TRACE, id));
        return metaData;
    }

    private static String id(Message<?> message, String key) {
        return Correlation.idFor(Objects.toString(message.getMetaData().get(key), message.getIdentifier()));
    }
}
