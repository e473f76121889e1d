package io.memoryledger.spring;

import io.memoryledger.api.axon.ReplayTokenSupport;
import java.util.List;
import org.axonframework.serialization.jackson3.Jackson3SerializerCustomizer;
import org.axonframework.springboot.autoconfig.AxonAutoConfiguration;
import org.axonframework.springboot.autoconfig.JdbcAutoConfiguration;
import org.axonframework.springboot.autoconfig.ObjectMapperAutoConfiguration;
import org.axonframework.springboot.autoconfig.TransactionAutoConfiguration;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;

/**
 * Makes Axon's own defaults work. Axon looks for a data source, a transaction manager and an object mapper before
 * Spring Boot 4 has defined them, unless it is ordered after their new names, as it is here.
 */
@AutoConfiguration(
        afterName = {
            "org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration",
            "org.springframework.boot.jdbc.autoconfigure.DataSourceTransactionManagerAutoConfiguration",
            "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration",
            "org.springframework.boot.jackson2.autoconfigure.Jackson2AutoConfiguration"
        },
        before = {
            TransactionAutoConfiguration.class,
            JdbcAutoConfiguration.class,
            ObjectMapperAutoConfiguration.class,
            AxonAutoConfiguration.class
        })
public final class AxonFixesAutoConfiguration {
    @Bean
    @ConditionalOnMissingBean
    Jackson3SerializerCustomizer ledgerJackson3Customizer() {
        return mapper -> {};
    }

    /** Axon applies only one customizer, so whichever there is gets {@link ReplayTokenSupport} added. */
    @Bean
    static BeanPostProcessor ledgerReplayTokenSupport(BeanFactory beans) {
        return new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                if (!(bean instanceof Jackson3SerializerCustomizer given)) {
                    return bean;
                }
                List<String> own =
                        AutoConfigurationPackages.has(beans) ? AutoConfigurationPackages.get(beans) : List.of();
                var support = new ReplayTokenSupport(own.toArray(String[]::new));
                return (Jackson3SerializerCustomizer) support.andThen(given)::accept;
            }
        };
    }
}
