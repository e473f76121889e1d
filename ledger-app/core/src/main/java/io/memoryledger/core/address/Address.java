package io.memoryledger.core.address;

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

    static Address ofHost(String host) {
        return new Address(Type.HOST, host, host);
    }
}
