package io.memoryledger.web.http;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.engine.node.Dispatcher;
import io.memoryledger.web.request.KeyAuthentication;
import io.memoryledger.web.request.Problem;
import io.memoryledger.web.request.RateLimit;
import io.memoryledger.web.request.TenantShares;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.EnableWebSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.intercept.AuthorizationFilter;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.security.web.firewall.StrictHttpFirewall;

/** Which paths take a key. These chains keep no state and read no cookie, so they need no CSRF token. */
@Configuration(proxyBeanMethods = false)
@EnableWebSecurity
class ApiSecurity {
    @Bean
    @Order(1)
    SecurityFilterChain openChain(HttpSecurity http) {
        return stateless(http)
                .securityMatcher(
                        "/actuator/health",
                        "/actuator/health/{probe:readiness|liveness}",
                        "/v3/api-docs*/**",
                        "/swagger-ui*/**")
                .headers(headers -> headers.contentSecurityPolicy(policy -> policy.policyDirectives(
                        "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'")))
                .authorizeHttpRequests(requests -> requests.anyRequest().permitAll())
                .build();
    }

    /** A tenant's permissions are the dispatcher's to check, as they are for MCP and the console. */
    @Bean
    @Order(2)
    SecurityFilterChain keyChain(
            HttpSecurity http, Dispatcher dispatcher, RateLimit rate, MeterRegistry meters, Environment settings) {
        var threads = new TenantShares(settings.getRequiredProperty("server.tomcat.threads.max", Integer.class));
        return stateless(http)
                .securityMatcher("/v1/**", "/mcp/**", "/mem0/**", "/hooks/**", "/openai/**", "/actuator/**")
                .addFilterBefore(new BearerFilter(dispatcher, rate, threads, meters), AuthorizationFilter.class)
                .authorizeHttpRequests(requests -> requests.requestMatchers("/actuator/**")
                        .hasAuthority(KeyAuthentication.OPERATOR)
                        .anyRequest()
                        .authenticated())
                .exceptionHandling(refusals -> refusals.accessDeniedHandler((request, response, denied) -> Problem.of(
                                RefusalCode.FORBIDDEN.because("metrics take the operator's key"))
                        .send(response)))
                .build();
    }

    /** An id in a path may look like a URL. It is then unknown, rather than malformed. */
    @Bean
    HttpFirewall firewall() {
        var firewall = new StrictHttpFirewall();
        firewall.setAllowUrlEncodedSlash(true);
        firewall.setAllowUrlEncodedDoubleSlash(true);
        firewall.setAllowUrlEncodedPercent(true);
        // The default checks are regular expressions, which took a seventh of the time that a write spent in the web
        // server.
        firewall.setAllowedHeaderNames(ApiSecurity::hasNoControl);
        firewall.setAllowedHeaderValues(ApiSecurity::hasNoControl);
        return firewall;
    }

    private static boolean hasNoControl(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isISOControl(text.charAt(i)) && text.charAt(i) != '\t') {
                return false;
            }
        }
        return true;
    }

    private static HttpSecurity stateless(HttpSecurity http) {
        return http.csrf(AbstractHttpConfigurer::disable)
                .sessionManagement(AbstractHttpConfigurer::disable)
                .securityContext(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .servletApi(AbstractHttpConfigurer::disable)
                .anonymous(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable);
    }
}
