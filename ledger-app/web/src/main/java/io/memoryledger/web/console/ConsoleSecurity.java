package io.memoryledger.web.console;

import static java.util.Objects.requireNonNull;

import io.memoryledger.engine.node.LedgerNode;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.csrf.CookieCsrfTokenRepository;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.security.web.csrf.CsrfTokenRequestHandler;
import org.springframework.security.web.csrf.XorCsrfTokenRequestAttributeHandler;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter.ReferrerPolicy;

/** Headers and the defence against forged requests. Who is asking is {@link ConsoleRequest}'s business, as no page can do without one. */
@Configuration(proxyBeanMethods = false)
class ConsoleSecurity {
    static final String CONTENT_POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
                    + " connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'";

    private final CookieCsrfTokenRepository tokens = new CookieCsrfTokenRepository();

    ConsoleSecurity() {
        tokens.setCookieName("ledger-csrf");
        tokens.setCookieCustomizer(cookie -> cookie.httpOnly(true).sameSite("Strict"));
    }

    @Bean
    ConsoleSessions consoleSessions(LedgerNode node) {
        return new ConsoleSessions(node, tokens);
    }

    @Bean
    @Order(3)
    SecurityFilterChain consoleChain(HttpSecurity http) {
        return http.securityMatcher("/", "/console/**")
                .sessionManagement(AbstractHttpConfigurer::disable)
                .securityContext(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .csrf(csrf -> csrf.csrfTokenRepository(tokens).csrfTokenRequestHandler(new OwnOriginOnly()))
                .exceptionHandling(refusals -> refusals.accessDeniedHandler((request, response, denied) ->
                        request.getRequestDispatcher(SignInPages.FORGED).forward(request, response)))
                .headers(headers -> headers.contentSecurityPolicy(policy -> policy.policyDirectives(CONTENT_POLICY))
                        .referrerPolicy(referrer -> referrer.policy(ReferrerPolicy.SAME_ORIGIN)))
                .build();
    }

    /** Another port of this host, or a sibling domain, could plant the token's cookie. Browsers say when one is posting. */
    private static final class OwnOriginOnly implements CsrfTokenRequestHandler {
        private final CsrfTokenRequestHandler masked = new XorCsrfTokenRequestAttributeHandler();

        @Override
        public void handle(HttpServletRequest request, HttpServletResponse response, Supplier<CsrfToken> token) {
            masked.handle(request, response, token);
            // A new token's cookie has to be set before the page starts to be sent.
            requireNonNull(token.get());
        }

        @Override
        public @Nullable String resolveCsrfTokenValue(HttpServletRequest request, CsrfToken token) {
            String site = request.getHeader("Sec-Fetch-Site");
            return site == null || site.equals("same-origin") ? masked.resolveCsrfTokenValue(request, token) : null;
        }
    }
}
