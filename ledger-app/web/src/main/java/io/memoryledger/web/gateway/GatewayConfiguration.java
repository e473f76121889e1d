package io.memoryledger.web.gateway;

import io.memoryledger.api.Limit;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.web.request.OpenAiError;
import io.memoryledger.web.request.RequestBodies;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The gateway's servlet. */
@Configuration(proxyBeanMethods = false)
public class GatewayConfiguration {
    @Bean
    ModelRelay modelRelay(LedgerNode node) {
        return new ModelRelay(node.limits().of(Limit.REQUEST_BYTES));
    }

    @Bean
    ServletRegistrationBean<GatewayServlet> gateway(
            LedgerNode node, RequestBodies bodies, ModelRelay relay, MeterRegistry meters) {
        return new ServletRegistrationBean<>(new GatewayServlet(node, bodies, relay, meters), OpenAiError.PREFIX + "*");
    }
}
