package io.memoryledger.spring;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.axon.LedgerConnector;
import io.memoryledger.api.axon.LedgerModule;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.axonframework.config.EventProcessingConfiguration;
import org.axonframework.eventhandling.TrackedEventMessage;
import org.axonframework.messaging.StreamableMessageSource;
import org.axonframework.springboot.EventProcessorProperties;
import org.axonframework.springboot.autoconfig.AxonAutoConfiguration;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Supplies the {@link Ledger}, unless the application has its own, and connects it to the application's Axon. */
@AutoConfiguration(after = AxonAutoConfiguration.class)
@EnableConfigurationProperties(LedgerProperties.class)
public final class LedgerAutoConfiguration {
    /** The name of the message source, for {@code axon.eventhandling.processors.NAME.source}. */
    public static final String EVENTS = "ledgerEvents";

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnMissingBean(Ledger.class)
    static final class FromSettings {
        @Bean
        LedgerConnection ledgerKeys(LedgerProperties settings, ObjectProvider<MeterRegistry> meters) {
            return LedgerConnection.open(settings, meters.getIfUnique(SimpleMeterRegistry::new));
        }

        @Bean
        Ledger ledger(LedgerConnection connection) {
            return connection.ledger();
        }
    }

    @Bean
    @ConditionalOnMissingBean
    LedgerConnector ledgerConnector(Ledger ledger) {
        return new LedgerConnector(ledger);
    }

    @Bean
    @ConditionalOnMissingBean
    LedgerModule ledgerModule(LedgerConnector connector) {
        return new LedgerModule(connector);
    }

    @Bean(EVENTS)
    @ConditionalOnMissingBean(name = EVENTS)
    StreamableMessageSource<TrackedEventMessage<?>> ledgerEvents(LedgerConnector connector, LedgerProperties settings) {
        return connector.events(LedgerProperties.positive("ledger.poll-interval", settings.pollInterval()));
    }

    @Bean
    HandlerFailures ledgerHandlerFailures() {
        return new HandlerFailures();
    }

    @Bean
    LedgerProcessors ledgerProcessors(
            EventProcessorProperties settings, EventProcessingConfiguration processing, HandlerFailures failures) {
        return new LedgerProcessors(settings, processing, failures);
    }

    /** Not in a test slice, which may leave a processor's handlers out. */
    @Bean
    @ConditionalOnProperty(name = EnableAutoConfiguration.ENABLED_OVERRIDE_PROPERTY, matchIfMissing = true)
    ProcessorCheck ledgerProcessorCheck(
            Ledger ledger, LedgerProcessors processors, EventProcessingConfiguration processing) {
        return new ProcessorCheck(ledger, processors, processing);
    }
}
