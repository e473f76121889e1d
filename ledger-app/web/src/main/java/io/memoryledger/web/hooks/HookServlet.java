package io.memoryledger.web.hooks;

import io.memoryledger.api.Json;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.Dispatcher;
import io.memoryledger.web.request.KeyAuthentication;
import io.memoryledger.web.request.Problem;
import io.memoryledger.web.request.RequestBodies;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.MediaType;
import tools.jackson.databind.JsonNode;

/** Takes Claude Code's HTTP hooks. */
public final class HookServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    private final transient Dispatcher dispatcher;
    private final transient RequestBodies bodies;

    public HookServlet(Dispatcher dispatcher, RequestBodies bodies) {
        this.dispatcher = dispatcher;
        this.bodies = bodies;
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Caller caller = KeyAuthentication.caller();
        var hooks = new ClaudeCodeHooks(
                dispatcher.actingAs(caller), dispatcher.limits(), request.getHeader("X-Ledger-Subject"));
        JsonNode reply;
        try {
            reply = bodies.read(request, hooks::answer);
        } catch (RuntimeException e) {
            Problem.of(e).send(response);
            return;
        }
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.getOutputStream().write(Json.STRICT.writeValueAsBytes(reply));
    }
}
