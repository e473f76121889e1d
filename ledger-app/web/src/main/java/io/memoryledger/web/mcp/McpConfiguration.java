package io.memoryledger.web.mcp;

import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.web.request.RequestBodies;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.servlet.function.RequestPredicates;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/** MCP over streamable HTTP. The SDK is loaded by the first request for it. */
@Configuration(proxyBeanMethods = false)
public class McpConfiguration {
    @Bean
    RouterFunction<ServerResponse> mcp(LedgerNode node, RequestBodies bodies) {
        var endpoint = SingletonSupplier.of(() -> new McpEndpoint(node, bodies));
        return RouterFunctions.route(RequestPredicates.path(McpEndpoint.PATH), request -> endpoint.obtain()
                .handle(request));
    }
}
