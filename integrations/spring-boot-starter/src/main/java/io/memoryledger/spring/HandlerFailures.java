package io.memoryledger.spring;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.axonframework.config.Configurer;
import org.axonframework.config.ConfigurerModule;

/** Notes each processor's latest failure to handle an event, of which a pooled processor keeps no trace. */
final class HandlerFailures implements ConfigurerModule {
    /** Axon tries again every few seconds, so a failure that has not recurred by now is over. */
    private static final Duration RECENT = Duration.ofMinutes(2);

    private final Map<String, Failure> latest = new ConcurrentHashMap<>();

    private record Failure(String type, Instant at) {}

    @Override
    public void configureModule(Configurer configurer) {
        configurer.eventProcessing().registerDefaultHandlerInterceptor((axon, processor) -> (work, chain) -> {
            try {
                return chain.proceed();
            } catch (Exception e) {
                latest.put(processor, new Failure(e.getClass().getSimpleName(), Instant.now()));
                throw e;
            }
        });
    }

    /** The type of the processor's failure, if it has had one lately. */
    Optional<String> recent(String processor) {
        return Optional.ofNullable(latest.get(processor))
                .filter(failure -> failure.at().isAfter(Instant.now().minus(RECENT)))
                .map(Failure::type);
    }
}
