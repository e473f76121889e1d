package io.memoryledger.web.request;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.engine.node.Caller;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AbstractAuthenticationToken;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.SecurityContextHolder;

/** A caller whose key was accepted for this one request. It does not keep the secret. */
public final class KeyAuthentication extends AbstractAuthenticationToken {
    /** The authority of the operator's key. */
    public static final String OPERATOR = "operator";

    private static final long serialVersionUID = 1;

    private final transient Caller caller;

    public KeyAuthentication(Caller caller) {
        super(caller.equals(Caller.OPERATOR) ? AuthorityUtils.createAuthorityList(OPERATOR) : List.of());
        this.caller = caller;
        setAuthenticated(true);
    }

    /** The caller of the request that this thread is serving. */
    public static Caller caller() {
        if (SecurityContextHolder.getContext().getAuthentication() instanceof KeyAuthentication key) {
            return key.caller;
        }
        throw RefusalCode.UNAUTHENTICATED.because("the request has no key");
    }

    @Override
    public Caller getPrincipal() {
        return caller;
    }

    @Override
    public @Nullable Object getCredentials() {
        return null;
    }
}
