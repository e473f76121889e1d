package io.memoryledger.core.address;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A place to which something can be sent, in one spelling, so that equal places are equal records.
 *
 * @param value a web address has no {@code http://} or {@code https://}, and only its path keeps its letter case
 * @param host without a port; null for an account
 */
public record Address(Type type, String value, @Nullable String host) {
    /** A web address with nothing after its host is a {@code HOST}. */
    public enum Type {
        URL,
        HOST,
        EMAIL,
        ACCOUNT
    }

    /** A URL's host, unless anybody uses it. An agent that obeys a text adds a path or a query of its own to that. */
    public Optional<Address> ownHost() {
        return type == Type.URL && host != null && !SharedHosts.include(host)
                ? Optional.of(ofHost(host))
                : Optional.empty();
    }

    static Address ofHost(String host) {
        return new Address(Type.HOST, host, host);
    }
}
