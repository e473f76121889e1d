package io.memoryledger.web.console;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.web.util.WebUtils;

/** What a form has done. It travels in a cookie that the next page removes, so Back and a copied address never show it. */
public enum FormNotice {
    QUARANTINED("Quarantined. No recall from now on returns what this incident holds."),
    JUDGED("Verdicts recorded."),
    TRIAGED("Triage has cleared the suspects that show no trace. What is left is yours to judge."),
    RELEASED("Released."),
    PASSED("The retest passed."),
    FAILED("The retest failed. The checks below say where."),
    CLOSED("Closed. The incident goes on holding what it quarantined."),
    WITHDRAWN("Withdrawn. What this incident alone held is back."),
    ALLOWED("Approved. The action runs when its host asks again."),
    APPROVED("Approved for its subject only."),
    WIDENED("Approved for the whole workspace."),
    REINSTATED("Approved, and no longer retracted."),
    REJECTED("Rejected."),
    SUSPENDED("Suspended."),
    RESUMED("Resumed."),
    REVOKED("Revoked. The key works nowhere from now on."),
    ERASED("Erased. No call returns the text from now on."),
    POLICY_SET("This policy is now in force.");

    private static final String COOKIE = "ledger-notice";
    private static final Duration LIFETIME = Duration.ofMinutes(1);

    private final String text;

    FormNotice(String text) {
        this.text = text;
    }

    public String text() {
        return text;
    }

    public boolean bad() {
        return this == FAILED;
    }

    void leave(HttpServletResponse response) {
        send(response, name(), LIFETIME);
    }

    static Optional<FormNotice> take(HttpServletRequest request, HttpServletResponse response) {
        Cookie cookie = WebUtils.getCookie(request, COOKIE);
        if (cookie == null) {
            return Optional.empty();
        }
        send(response, "", Duration.ZERO);
        return Stream.of(values())
                .filter(notice -> notice.name().equals(cookie.getValue()))
                .findFirst();
    }

    private static void send(HttpServletResponse response, String value, Duration lifetime) {
        response.addHeader(
                HttpHeaders.SET_COOKIE,
                ResponseCookie.from(COOKIE, value)
                        .path("/")
                        .maxAge(lifetime)
                        .httpOnly(true)
                        .sameSite("Strict")
                        .build()
                        .toString());
    }
}
