package io.memoryledger.web.console;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.Limit;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.api.routes.Endpoint;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.Dispatcher;
import io.memoryledger.web.request.RateLimit;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.view.RedirectView;

/** One request under the signed-in key. It is a page's only way to the ledger, so every page follows that key's permissions. */
final class ConsoleRequest implements Ledger {
    private static final String ATTRIBUTE = ConsoleRequest.class.getName();
    private static final int ROWS = 50;
    private static final int NODES = 300;

    private final Dispatcher dispatcher;
    private final Caller caller;
    private final TemplateHelpers ui;
    final Form form;

    private ConsoleRequest(Dispatcher dispatcher, Caller caller, HttpServletRequest request) {
        this.dispatcher = dispatcher;
        this.caller = caller;
        this.form = new Form(request);
        this.ui =
                new TemplateHelpers(dispatcher.dispatch(caller, new GetCaller()).reply(), form);
    }

    /** The one that this request made, if it got that far. */
    static Optional<ConsoleRequest> of(HttpServletRequest request) {
        return Optional.ofNullable((ConsoleRequest) request.getAttribute(ATTRIBUTE));
    }

    @Override
    public <R> R call(Call<R> call) {
        return dispatcher.dispatch(caller, call).reply();
    }

    /** For a part of a page that not every key sees. */
    <R> @Nullable R ifPermitted(Call<R> call) {
        return ui.mayAny(Endpoint.of(call.getClass()).route().permissions()) ? call(call) : null;
    }

    /** For a page whose form would be refused. */
    void require(Class<? extends Call<?>> callType) {
        dispatcher.authorize(caller, callType);
    }

    /** The rows of a list. */
    int rows() {
        return atMost(ROWS);
    }

    /** The nodes of a graph around one item. */
    int nodes() {
        return atMost(NODES);
    }

    /** So many entries, or fewer if the server's limit for a page is lower. */
    int atMost(int entries) {
        return Math.min(entries, dispatcher.limits().of(Limit.PAGE));
    }

    TemplateHelpers ui() {
        return ui;
    }

    ModelAndView page(String template) {
        return new ModelAndView("console/" + template).addObject("ui", ui);
    }

    /** After a form. The address stays relative, so it holds behind a proxy. */
    static ModelAndView seeOther(String address) {
        var redirect = new RedirectView(address);
        redirect.setStatusCode(HttpStatus.SEE_OTHER);
        redirect.setExposeModelAttributes(false);
        redirect.setExpandUriTemplateVariables(false);
        return new ModelAndView(redirect);
    }

    /** Checks the cookie's key afresh for each page that takes a visit. */
    static final class Resolver implements HandlerMethodArgumentResolver {
        private final Dispatcher dispatcher;
        private final ConsoleSessions sessions;
        private final RateLimit rate;

        Resolver(Dispatcher dispatcher, ConsoleSessions sessions, RateLimit rate) {
            this.dispatcher = dispatcher;
            this.sessions = sessions;
            this.rate = rate;
        }

        @Override
        public boolean supportsParameter(MethodParameter parameter) {
            return parameter.getParameterType() == ConsoleRequest.class;
        }

        @Override
        public ConsoleRequest resolveArgument(
                MethodParameter parameter,
                @Nullable ModelAndViewContainer container,
                NativeWebRequest web,
                @Nullable WebDataBinderFactory binders) {
            HttpServletRequest request = requireNonNull(web.getNativeRequest(HttpServletRequest.class));
            Caller caller = sessions.callerOf(request);
            rate.take(caller);
            ConsoleRequest visit = new ConsoleRequest(dispatcher, caller, request);
            request.setAttribute(ATTRIBUTE, visit);
            return visit;
        }
    }
}
