package io.memoryledger.web.console;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.store.SignInTable;
import io.memoryledger.engine.support.Failures;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Instant;
import java.util.Optional;

/** Who is signed in. A cookie counts only while the database lists it, so a sign-out holds on every node. */
public final class ConsoleSessions {
    private final LedgerNode node;
    private final KeyCookie cookie;
    private final SignInTable table;

    ConsoleSessions(LedgerNode node) {
        this.node = node;
        cookie = new KeyCookie(
                node.secret().derive("console cookie"), node.settings().clock());
        table = new SignInTable(node.database());
    }

    /** Whether the request is for a page, and so has its key in the cookie. */
    public static boolean covers(HttpServletRequest request) {
        return request.getServletPath().equals("/") || request.getServletPath().startsWith("/console/");
    }

    /** Checks the sign-in and its key afresh. */
    public Caller callerOf(HttpServletRequest request) {
        return cookie.in(request)
                .filter(signIn -> Failures.refusing(() -> table.has(signIn.id())))
                .map(signIn -> node.authenticate(signIn.key()))
                .orElseThrow(() -> RefusalCode.UNAUTHENTICATED.because("sign in first"));
    }

    /** The browser's earlier sign-in ends, as nobody could sign out of it any more. */
    void begin(HttpServletRequest request, HttpServletResponse response, String key) {
        endEarlier(request);
        KeyCookie.SignIn signIn = KeyCookie.SignIn.withNewId(key);
        Instant now = node.settings().clock().instant();
        Failures.refusing(() -> table.add(signIn.id(), now, now.plus(KeyCookie.LIFETIME)));
        cookie.set(request, response, signIn);
    }

    /** If the database fails, the browser keeps its cookie, so that it can try again. */
    void end(HttpServletRequest request, HttpServletResponse response) {
        endEarlier(request);
        cookie.clear(request, response);
    }

    private void endEarlier(HttpServletRequest request) {
        Optional<KeyCookie.SignIn> earlier = cookie.in(request);
        if (earlier.isPresent()) {
            Failures.refusing(() -> table.remove(earlier.get().id()));
        }
    }
}
