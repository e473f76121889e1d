package io.memoryledger.engine.store;

import org.jspecify.annotations.Nullable;

/** A database user. Either part may be in the JDBC URL instead. */
public record Login(@Nullable String user, @Nullable String password) {
    public static final Login IN_URL = new Login(null, null);

    /** Leaves the password out of logs. */
    @Override
    public String toString() {
        return "Login[" + user + "]";
    }
}
