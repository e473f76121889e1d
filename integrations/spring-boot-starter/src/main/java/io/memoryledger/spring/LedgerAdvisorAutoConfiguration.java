package io.memoryledger.spring;

import io.memoryledger.api.Ledger;
import io.memoryledger.springai.LedgerAdvisor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;

/** Supplies the advisor where Spring AI 2 is on the class path. */
@AutoConfiguration(after = LedgerAutoConfiguration.class)
@ConditionalOnClass(name = "org.springframework.ai.chat.client.advisor.ToolCallingAdvisor")
public final class LedgerAdvisorAutoConfiguration {
    @Bean
    @ConditionalOnMissingBean
    LedgerAdvisor ledgerAdvisor(Ledger ledger) {
        return LedgerAdvisor.of(ledger);
    }
}
