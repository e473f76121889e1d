package io.memoryledger.web.http;

import io.memoryledger.api.Limit;
import io.memoryledger.engine.backup.Backup;
import io.memoryledger.engine.node.Dispatcher;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.ReplyMemoryBudget;
import io.memoryledger.web.console.ConsoleSessions;
import io.memoryledger.web.hooks.ClaudeCodeHooks;
import io.memoryledger.web.hooks.HookServlet;
import io.memoryledger.web.mem0.Mem0Servlet;
import io.memoryledger.web.request.RateLimit;
import io.memoryledger.web.request.RequestBodies;
import io.memoryledger.web.transfer.ExchangeValve;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.Filter;
import org.apache.catalina.core.StandardHost;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The API's servlet and description, and Tomcat's part in its errors. */
@Configuration(proxyBeanMethods = false)
class WebServerSetup {
    @Bean
    RequestBodies requestBodies(Dispatcher dispatcher) {
        return new RequestBodies(dispatcher.limits(), Runtime.getRuntime().maxMemory());
    }

    /** For HTTP, MCP and the console alike. */
    @Bean
    Filter replyMemoryBudget() {
        ReplyMemoryBudget budget = new ReplyMemoryBudget(Runtime.getRuntime().maxMemory());
        return (request, response, chain) -> {
            try (ReplyMemoryBudget.Claim unused = budget.open()) {
                chain.doFilter(request, response);
            }
        };
    }

    @Bean
    RateLimit rateLimit(Dispatcher dispatcher) {
        return new RateLimit(dispatcher.limits().of(Limit.REQUESTS_PER_SECOND));
    }

    @Bean
    ServletRegistrationBean<ApiServlet> api(Dispatcher dispatcher, RequestBodies bodies, MeterRegistry meters) {
        return new ServletRegistrationBean<>(new ApiServlet(dispatcher, bodies, meters), "/v1/*");
    }

    @Bean
    ServletRegistrationBean<HookServlet> hooks(Dispatcher dispatcher, RequestBodies bodies) {
        return new ServletRegistrationBean<>(new HookServlet(dispatcher, bodies), ClaudeCodeHooks.PATH);
    }

    @Bean
    ServletRegistrationBean<BackupServlet> backup(LedgerNode node) {
        return new ServletRegistrationBean<>(new BackupServlet(node), Backup.PATH);
    }

    @Bean
    ServletRegistrationBean<Mem0Servlet> mem0(LedgerNode node, RequestBodies bodies) {
        return new ServletRegistrationBean<>(new Mem0Servlet(node, bodies), Mem0Servlet.PATH + "/*");
    }

    @Bean
    OpenApiCustomizer apiDescription(Dispatcher dispatcher) {
        return new ApiDescription(dispatcher);
    }

    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> tomcat(Dispatcher dispatcher, ConsoleSessions console) {
        var exchanges = new ExchangeValve(
                dispatcher.limits(), Runtime.getRuntime().maxMemory(), new Senders(dispatcher, console)::of);
        return factory -> {
            exchanges.addTo(factory);
            factory.addContextCustomizers(context -> {
                var host = (StandardHost) context.getParent();
                host.getPipeline().addValve(new ProblemValve());
                host.setErrorReportValveClass(ProblemValve.class.getName());
            });
            factory.addConnectorCustomizers(connector -> {
                connector.setEncodedSolidusHandling("passthrough");
                // A client that asks first is refused before it sends its body.
                connector.setProperty("continueResponseTiming", "onRead");
            });
        };
    }
}
