package io.memoryledger.spring;

import io.memoryledger.api.Ledger;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The health indicator {@code ledger}. Spring Boot 4 has moved the interface, so there is one for each. */
@AutoConfiguration(after = LedgerAutoConfiguration.class)
@ConditionalOnProperty(name = "management.health.ledger.enabled", matchIfMissing = true)
public final class LedgerHealthAutoConfiguration {
    private static final String IN_BOOT_3 = "org.springframework.boot.actuate.health.HealthIndicator";
    private static final String IN_BOOT_4 = "org.springframework.boot.health.contributor.HealthIndicator";

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = IN_BOOT_4)
    static final class OnSpringBoot4 {
        @Bean
        @ConditionalOnMissingBean(name = "ledgerHealthIndicator")
        HealthIndicator ledgerHealthIndicator(Ledger ledger, LedgerProcessors processors) {
            return () -> {
                LedgerStatus status = LedgerStatus.of(ledger, processors);
                return Health.status(status.up() ? "UP" : "DOWN")
                        .withDetails(status.details())
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = IN_BOOT_3)
    @ConditionalOnMissingClass(IN_BOOT_4)
    static final class OnSpringBoot3 {
        @Bean
        @ConditionalOnMissingBean(name = "ledgerHealthIndicator")
        org.springframework.boot.actuate.health.HealthIndicator ledgerHealthIndicator(
                Ledger ledger, LedgerProcessors processors) {
            return () -> {
                LedgerStatus status = LedgerStatus.of(ledger, processors);
                return org.springframework.boot.actuate.health.Health.status(status.up() ? "UP" : "DOWN")
                        .withDetails(status.details())
                        .build();
            };
        }
    }
}
