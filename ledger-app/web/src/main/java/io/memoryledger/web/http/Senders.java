package io.memoryledger.web.http;

import io.memoryledger.api.LedgerException;
import io.memoryledger.engine.node.Dispatcher;
import io.memoryledger.web.console.ConsoleSessions;
import io.memoryledger.web.transfer.Sender;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.regex.Pattern;

/** Finds whose share a request counts against, from a key in any header. It lets nobody in: each door does that. */
record Senders(Dispatcher dispatcher, ConsoleSessions console) {
    private static final Pattern KEY = Pattern.compile("[\\w-]{1,64}\\.\\p{XDigit}{64}");

    Sender of(HttpServletRequest request) {
        try {
            if (ConsoleSessions.covers(request)) {
                return Sender.of(console.callerOf(request));
            }
            return Collections.list(request.getHeaderNames()).stream()
                    .map(request::getHeader)
                    .map(value -> value.substring(value.lastIndexOf(' ') + 1))
                    .filter(KEY.asMatchPredicate())
                    .findFirst()
                    .map(key -> Sender.of(dispatcher.authenticate(key)))
                    .orElse(Sender.UNKNOWN);
        } catch (LedgerException refusal) {
            // Whatever serves the request gives the refusal.
            return Sender.UNKNOWN;
        }
    }
}
