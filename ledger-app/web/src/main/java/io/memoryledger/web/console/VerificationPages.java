package io.memoryledger.web.console;

import io.memoryledger.api.query.GetVerification;
import io.memoryledger.api.query.StartVerification;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.servlet.ModelAndView;

/** Starting a full verification, and following it. */
@Controller
class VerificationPages {
    private static final String PATH = "/console/verification";

    @GetMapping(PATH)
    ModelAndView show(ConsoleRequest visit, HttpServletResponse response) {
        GetVerification.Verification verification = visit.show(new GetVerification());
        if (verification.run() != null && verification.run().state() == GetVerification.RunState.RUNNING) {
            response.setHeader("Refresh", "2");
        }
        return visit.page("verification").addObject("verification", verification);
    }

    @PostMapping(PATH)
    ModelAndView start(ConsoleRequest visit) {
        visit.call(new StartVerification());
        return ConsoleRequest.seeOther(PATH);
    }
}
