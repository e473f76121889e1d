package io.memoryledger.web.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.query.FindIds;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.api.query.Query;
import io.memoryledger.api.routes.Endpoint;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.web.request.JsonReader;
import io.memoryledger.web.request.Problem;
import io.memoryledger.web.request.RateLimit;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatusCode;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.databind.JsonNode;

/** One request under the signed-in key. It is a page's only way to the ledger, so every page follows that key's permissions. */
final class ConsoleRequest implements Ledger {
    private static final String ATTRIBUTE = ConsoleRequest.class.getName();
    private static final String SCRIPTED = "Console-Script";
    private static final Pattern SHORT_ID = Pattern.compile("(mem|ses|act|inc|key)-[0-9a-f]{6,19}");
    private static final int ROWS = 50;
    private static final int NODES = 300;

    private final LedgerNode node;
    private final Caller caller;
    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final SealedForms sealed;
    private final Set<Long> leftOut = new TreeSet<>();
    private final Map<String, Optional<String>> keyNames = new HashMap<>();
    private final TemplateHelpers ui;

    final Form form;

    private ConsoleRequest(
            LedgerNode node,
            ConsoleSessions.SignedIn signedIn,
            HttpServletRequest request,
            HttpServletResponse response) {
        this.node = node;
        this.request = request;
        this.response = response;
        caller = signedIn.caller();
        sealed = signedIn.forms();
        form = sealed.open(Form.of(request));
        ui = new TemplateHelpers(node.dispatch(caller, new GetCaller()).reply(), form, this::nameOfKey, leftOut);
    }

    /** The one that this request made, if it got that far. */
    static Optional<ConsoleRequest> of(HttpServletRequest request) {
        return Optional.ofNullable((ConsoleRequest) request.getAttribute(ATTRIBUTE));
    }

    /** Whether the page's script sent it, and will show a refusal above the form. */
    static boolean isScripted(HttpServletRequest request) {
        return request.getHeader(SCRIPTED) != null;
    }

    /** For a change, or a file to download, which must be whole or refused. */
    @Override
    public <R> R call(Call<R> call) {
        return node.dispatch(caller, call).reply();
    }

    /** For a page. A text that was altered in the database is left out, and the page says so. */
    <R> R show(Query<R> query) {
        return node.askIntact(caller, query, leftOut);
    }

    /** For a part of a page that not every key sees. */
    <R> @Nullable R ifPermitted(Query<R> query) {
        return ui.mayAny(Endpoint.of(query.getClass()).route().permissions()) ? show(query) : null;
    }

    /** For a page whose form would be refused. */
    void require(Class<? extends Call<?>> callType) {
        node.authorize(caller, callType);
    }

    /** The whole of an id that the console has shortened. Any other text stays as it is. */
    String wholeId(String typed) {
        return SHORT_ID.matcher(typed).matches() ? found(typed) : typed;
    }

    /** A key's id, from its start or from the key's name. */
    String keyId(String typed) {
        return found(typed);
    }

    /** A field's JSON, within the limits that a request's body has. */
    JsonNode json(String field) {
        return new JsonReader(node.limits()).read(form.required(field).getBytes(UTF_8));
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
        return Math.min(entries, node.limits().of(Limit.PAGE));
    }

    TemplateHelpers ui() {
        return ui;
    }

    ModelAndView page(String template) {
        return new ModelAndView("console/" + template)
                .addObject("ui", ui)
                .addObject("links", new PageLinks(ui, Form.of(request)))
                .addObject("notice", FormNotice.take(request, response).orElse(null));
    }

    /** A page with a form of its own. If what the form asks is refused, the page shows why, and keeps the form. */
    ModelAndView pageWithForm(String template, Consumer<ModelAndView> answer) {
        ModelAndView page = page(template);
        try {
            answer.accept(page);
        } catch (LedgerException refusal) {
            page.setStatus(HttpStatusCode.valueOf(refusal.code().httpStatus()));
            page.addObject("problem", Problem.of(refusal));
        }
        return page;
    }

    /** The address of a page that will get this request's fields. */
    String withForm(String path) {
        return sealed.address(path, form);
    }

    /** After a change. */
    ModelAndView done(FormNotice notice, String address) {
        notice.leave(response);
        return seeOther(address);
    }

    /**
     * After a form. The address stays relative, so it holds behind a proxy. A script cannot read a redirect without
     * following it, so it is only told where to go.
     */
    static ModelAndView seeOther(String address) {
        return new ModelAndView((model, request, response) -> {
            response.setStatus(
                    isScripted(request) ? HttpServletResponse.SC_NO_CONTENT : HttpServletResponse.SC_SEE_OTHER);
            response.setHeader(HttpHeaders.LOCATION, address);
        });
    }

    private String found(String typed) {
        List<String> ids =
                show(new FindIds(typed)).ids().stream().map(FindIds.FoundId::id).toList();
        if (ids.size() > 1) {
            throw RefusalCode.INVALID_REQUEST.because(
                    "'" + typed + "' could be any of " + String.join(", ", ids) + "; give the whole id");
        }
        return ids.isEmpty() ? typed : ids.get(0);
    }

    /** It is asked while the page is being written, too late for a refusal. The key's id then stands for its name. */
    private Optional<String> nameOfKey(String id) {
        return keyNames.computeIfAbsent(id, absent -> {
            try {
                return call(new FindIds(id)).ids().stream().findFirst().map(FindIds.FoundId::name);
            } catch (LedgerException refusal) {
                return Optional.empty();
            }
        });
    }

    /** Checks the cookie's key afresh for each page that takes a visit. */
    record Resolver(LedgerNode node, ConsoleSessions sessions, RateLimit rate)
            implements HandlerMethodArgumentResolver {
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
            ConsoleSessions.SignedIn signedIn = sessions.of(request);
            rate.take(signedIn.caller());
            ConsoleRequest visit = new ConsoleRequest(
                    node, signedIn, request, requireNonNull(web.getNativeResponse(HttpServletResponse.class)));
            request.setAttribute(ATTRIBUTE, visit);
            return visit;
        }
    }
}
