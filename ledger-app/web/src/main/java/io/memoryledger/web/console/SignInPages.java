package io.memoryledger.web.console;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.Dispatcher;
import io.memoryledger.web.request.Problem;
import io.memoryledger.web.request.RateLimit;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import org.springframework.http.HttpStatusCode;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

/** Signing in and out. */
@Controller
class SignInPages {
    static final String FORGED = "/console/forged";

    private static final Set<Permission> WITH_PAGES =
            EnumSet.of(Permission.AUDIT, Permission.RESPOND, Permission.REVIEW, Permission.ERASE, Permission.ADMIN);

    private final Dispatcher dispatcher;
    private final ConsoleSessions sessions;
    private final RateLimit rate;

    SignInPages(Dispatcher dispatcher, ConsoleSessions sessions, RateLimit rate) {
        this.rate = rate;
        this.dispatcher = dispatcher;
        this.sessions = sessions;
    }

    @GetMapping(ConsoleLinks.SIGN_IN)
    ModelAndView form(HttpServletRequest request) {
        return new ModelAndView("console/sign-in").addObject("next", ConsoleLinks.own(request.getParameter("next")));
    }

    @PostMapping(ConsoleLinks.SIGN_IN)
    ModelAndView signIn(HttpServletRequest request, HttpServletResponse response) {
        try {
            String key = Form.of(request).required("key").strip();
            Caller caller = dispatcher.authenticate(key);
            rate.take(caller);
            if (Collections.disjoint(
                    dispatcher.dispatch(caller, new GetCaller()).reply().permissions(), WITH_PAGES)) {
                throw RefusalCode.FORBIDDEN.because(
                        "the console takes a key with audit, respond, review, erase or admin");
            }
            sessions.begin(request, response, key);
            return ConsoleRequest.seeOther(ConsoleLinks.own(request.getParameter("next")));
        } catch (LedgerException refusal) {
            ModelAndView page = form(request).addObject("problem", Problem.of(refusal));
            page.setStatus(HttpStatusCode.valueOf(refusal.code().httpStatus()));
            return page;
        }
    }

    @PostMapping("/console/sign-out")
    ModelAndView signOut(HttpServletRequest request, HttpServletResponse response) {
        sessions.end(request, response);
        return ConsoleRequest.seeOther(ConsoleLinks.SIGN_IN);
    }

    @RequestMapping(FORGED)
    void forged() {
        throw RefusalCode.FORBIDDEN.because(
                "the form did not come from this console, or from before the last sign-in in this browser;"
                        + " load its page again, and see who is signed in");
    }

    @GetMapping({"/console", "/console/"})
    ModelAndView start() {
        return ConsoleRequest.seeOther("/");
    }

    @GetMapping("/console/{page:(?!assets$).*}/**")
    void unknown(ConsoleRequest signedIn) {
        throw RefusalCode.NOT_FOUND.because("the console has no such page");
    }
}
