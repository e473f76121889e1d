package io.memoryledger.web.http;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.Dispatcher;
import io.memoryledger.web.mem0.Mem0Servlet;
import io.memoryledger.web.request.KeyAuthentication;
import io.memoryledger.web.request.Problem;
import io.memoryledger.web.request.RateLimit;
import io.memoryledger.web.request.TenantShares;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.web.filter.OncePerRequestFilter;

/** Lets through only a request with a live key that is within its rate, and whose tenant has a thread to spare. */
final class BearerFilter extends OncePerRequestFilter {
    private static final Pattern SCHEME = Pattern.compile("(?i)Bearer ");
    private static final Pattern MEM0_SCHEMES = Pattern.compile("(?i)(Token|Bearer) ");

    private final Dispatcher dispatcher;
    private final RateLimit rate;
    private final TenantShares threads;
    private final MeterRegistry meters;

    BearerFilter(Dispatcher dispatcher, RateLimit rate, TenantShares threads, MeterRegistry meters) {
        this.dispatcher = dispatcher;
        this.rate = rate;
        this.threads = threads;
        this.meters = meters;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        Caller caller;
        try {
            caller = dispatcher.authenticate(secretOf(request));
            rate.take(caller);
            threads.take(caller, 1);
        } catch (RuntimeException e) {
            Problem problem = Problem.of(e);
            meters.counter("ledger.http.turned.away", "code", problem.code().wire())
                    .increment();
            problem.send(request, response);
            return;
        }
        try {
            SecurityContextHolder.setContext(new SecurityContextImpl(new KeyAuthentication(caller)));
            chain.doFilter(request, response);
        } finally {
            threads.giveBack(caller, 1);
        }
    }

    private static String secretOf(HttpServletRequest request) {
        List<String> headers = Collections.list(request.getHeaders(HttpHeaders.AUTHORIZATION));
        Pattern schemes = request.getServletPath().equals(Mem0Servlet.PATH) ? MEM0_SCHEMES : SCHEME;
        Matcher scheme = schemes.matcher(headers.size() == 1 ? headers.get(0) : "");
        if (!scheme.lookingAt()) {
            throw RefusalCode.UNAUTHENTICATED.because("send one key, in the header 'Authorization: Bearer KEY'");
        }
        return headers.get(0).substring(scheme.end()).strip();
    }
}
