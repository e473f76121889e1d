package io.memoryledger.web.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;

/** The console's addresses. */
final class ConsoleLinks {
    static final String ASSETS = "/console/assets";
    static final String SIGN_IN = "/console/sign-in";

    private ConsoleLinks() {}

    static String signIn(String next) {
        return next.equals("/") ? SIGN_IN : SIGN_IN + "?next=" + encode(next);
    }

    static String incident(String id) {
        return "/console/incidents/" + encode(id);
    }

    /** {@code next} if it is one of the console's own pages, so that signing in cannot lead anywhere else. */
    static String own(@Nullable String next) {
        return next != null && next.matches("/console/[a-z][A-Za-z0-9/?&=%+._~-]*") && !next.contains("..")
                ? next
                : "/";
    }

    static String encode(String text) {
        return UriUtils.encode(text, UTF_8);
    }
}
