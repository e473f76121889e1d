package io.memoryledger.web.http;

import io.memoryledger.engine.node.LedgerNode;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/** The node's own health and meters, which exist before Spring does. */
@Configuration(proxyBeanMethods = false)
class Monitoring {
    private static final MediaType PROMETHEUS = MediaType.parseMediaType("text/plain;version=0.0.4;charset=utf-8");

    @Bean
    HealthIndicator database(LedgerNode node) {
        return () -> (node.ready() ? Health.up() : Health.down()).build();
    }

    @Bean(destroyMethod = "")
    MeterRegistry meters(LedgerNode node) {
        return node.settings().meters();
    }

    @Bean
    RouterFunction<ServerResponse> prometheus(MeterRegistry meters) {
        return RouterFunctions.route()
                .GET("/actuator/prometheus", request -> {
                    if (meters instanceof PrometheusMeterRegistry prometheus) {
                        return ServerResponse.ok().contentType(PROMETHEUS).body(prometheus.scrape());
                    }
                    return ServerResponse.notFound().build();
                })
                .build();
    }
}
