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
import org.springframework.security.web.csrf.CsrfTokenRepository;

/** Who is signed in. A cookie counts only while the database lists it, so a sign-out holds on every node. */
public final class ConsoleSessions {
    private final LedgerNode node;
    private final KeyCookie cookie;
    private final SignInTable table;
    private final CsrfTokenRepository tokens;

    ConsoleSessions(LedgerNode node, CsrfTokenRepository tokens) {
        this.tokens = tokens;
        this.node = node;
        cookie = new KeyCookie(
                node.secret().derive("console cookie"), node.settings().clock());
        table = new SignInTable(node.database());
    }

    /** Whether the request is for a page, and so has its key in the cookie. */
    public static boolean covers(HttpServletRequest request) {
        return request.getServletPath().matches("/|/console(/.*)?");
    }

    /** Who signed in, and the seal that only this sign-in has. */
    record SignedIn(Caller caller, SealedForms forms) {}

    public Caller callerOf(HttpServletRequest request) {
        return of(request).caller();
    }

    /** Checks the sign-in and its key afresh. */
    SignedIn of(HttpServletRequest request) {
        return cookie.in(request)
                .filter(signIn -> Failures.refusing(() -> table.has(signIn.id())))
                .map(signIn -> new SignedIn(
                        node.authenticate(signIn.key()),
                        new SealedForms(node.secret().derive("console forms " + signIn.id()))))
                .orElseThrow(() -> RefusalCode.UNAUTHENTICATED.because("sign in first"));
    }

    /** The browser's earlier sign-in ends, as nobody could sign out of it any more. */
    void begin(HttpServletRequest request, HttpServletResponse response, String key) {
        endEarlier(request);
        KeyCookie.SignIn signIn = KeyCookie.SignIn.withNewId(key);
        Instant now = node.settings().clock().instant();
        Failures.refusing(() -> table.add(signIn.id(), now, now.plus(KeyCookie.LIFETIME)));
        cookie.set(request, response, signIn);
        // A form in another tab was filled in for the earlier key, perhaps of another tenant.
        tokens.saveToken(tokens.generateToken(request), request, response);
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
