package io.memoryledger.spring.test;

import io.memoryledger.api.Ledger;
import io.memoryledger.fixtures.InMemoryTenant;
import io.memoryledger.fixtures.LedgerFixture;
import io.memoryledger.spring.LedgerKeys;
import io.memoryledger.spring.LedgerProcessors;
import org.axonframework.config.EventProcessingConfiguration;
import org.axonframework.eventsourcing.eventstore.EventStorageEngine;
import org.axonframework.eventsourcing.eventstore.inmemory.InMemoryEventStorageEngine;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.annotation.Bean;

/** What stands in for the ledger and for the application's event store. */
@TestConfiguration(proxyBeanMethods = false)
final class InMemoryLedgerBeans {
    @Bean
    InMemoryTenant ledgerTenant() {
        return new InMemoryTenant();
    }

    @Bean
    Ledger ledger(InMemoryTenant tenant) {
        return tenant.admin();
    }

    @Bean
    LedgerKeys ledgerKeys(InMemoryTenant tenant) {
        return tenant::as;
    }

    @Bean
    ProcessorWait ledgerProcessorWait(
            Ledger ledger, LedgerProcessors processors, EventProcessingConfiguration processing) {
        return new ProcessorWait(ledger, processors, processing);
    }

    @Bean
    LedgerFixture ledgerFixture(InMemoryTenant tenant, ProcessorWait wait) {
        return new LedgerFixture(tenant, wait::untilCaughtUp);
    }

    /** An event handled before a processor has its first token would count as a replay, which sagas skip. */
    @Bean
    ApplicationRunner ledgerProcessorsStarted(ProcessorWait wait) {
        return arguments -> wait.untilCaughtUp();
    }

    @Bean
    EventStorageEngine inMemoryEventStorage() {
        return new InMemoryEventStorageEngine();
    }
}
