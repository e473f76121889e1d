package io.memoryledger.engine.model;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.content.MissingContentException;
import io.memoryledger.core.model.ModelKeys;
import io.memoryledger.core.model.Models;
import io.memoryledger.core.state.StoredModel;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.engine.store.StoredTenant;
import java.net.URI;
import java.net.http.HttpRequest;
import org.jspecify.annotations.Nullable;

/**
 * The one service, named by the operator, that speaks OpenAI's chat API.
 *
 * @param base such as {@code http://localhost:11434/v1}; with no path, {@code /v1} is meant
 * @param key sent as a bearer token
 */
public record ModelEndpoint(URI base, @Nullable String key) {
    public static final String CHAT = "chat/completions";

    public ModelEndpoint {
        if (base.getHost() == null || !String.valueOf(base.getScheme()).matches("(?i)https?")) {
            throw new IllegalArgumentException("the model's URL must be an http or https URL");
        }
        if (base.getRawUserInfo() != null) {
            throw new IllegalArgumentException("the model's URL cannot hold a user or a password");
        }
        if (key != null && !Models.fitsHeader(key)) {
            throw new IllegalArgumentException("the model's key holds a character that no key has");
        }
    }

    /** Of a route such as {@link #CHAT} or {@code models}. The base may be the whole URL of the chat route. */
    public URI url(String route) {
        String path = base.getRawPath().replaceFirst("(/" + CHAT + ")?/*$", "");
        String query = base.getRawQuery() == null ? "" : "?" + base.getRawQuery();
        return base.resolve((base.getRawPath().matches("/*") ? "/v1" : path) + "/" + route + query);
    }

    /** A request to a route, which carries the key. */
    public HttpRequest.Builder request(String route) {
        HttpRequest.Builder request = HttpRequest.newBuilder(url(route));
        return key == null ? request : request.header("Authorization", "Bearer " + key);
    }

    /** With the tenant's own key in place of the operator's, if it has one. */
    public ModelEndpoint forTenant(StoredTenant tenant) {
        return tenant.read(view -> view.state()
                .model()
                .filter(model -> model.key() != null)
                .map(model -> new ModelEndpoint(base, keyOf(model, view, tenant.hasher())))
                .orElse(this));
    }

    /** The operator must not pay for a tenant whose key is missing. */
    private static String keyOf(StoredModel model, LedgerView view, Hasher hasher) {
        long sequence = requireNonNull(model.key());
        return new ModelKeys(hasher)
                .read(model, view.contents())
                .orElseThrow(() -> view.state().hasLostTextOf(sequence)
                        ? RefusalCode.CONFLICT.because("a restore lost the tenant's key for its model; set it again")
                        : new MissingContentException(sequence));
    }

    /** Leaves out the key, and the query, which may hold one. */
    @Override
    public String toString() {
        return "the model endpoint at " + base.getHost();
    }
}
