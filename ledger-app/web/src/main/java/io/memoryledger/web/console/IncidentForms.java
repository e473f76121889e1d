package io.memoryledger.web.console;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CloseIncident;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.command.RetestIncident;
import io.memoryledger.api.command.WithdrawIncident;
import io.memoryledger.api.model.Retest;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.servlet.ModelAndView;

/** A responder's steps in an incident. Each leads back to the tab that it came from. */
@Controller
class IncidentForms {

    @PostMapping("/console/incidents/{id}/verdicts")
    ModelAndView judge(ConsoleRequest visit, @PathVariable("id") String id) {
        GiveVerdicts verdicts = new VerdictFields(visit.form).verdicts(id);
        if (verdicts.size() == 0) {
            throw RefusalCode.INVALID_REQUEST.because("nothing is marked yet");
        }
        visit.call(verdicts);
        return verdicts.release().size() > 0
                ? visit.done(Notice.RELEASED, tab(id, "held"))
                : visit.done(Notice.JUDGED, tab(id, "frontier"));
    }

    @PostMapping("/console/incidents/{id}/retest")
    ModelAndView retest(ConsoleRequest visit, @PathVariable("id") String id) {
        Form form = visit.form;
        String again = visit.withForm(tab(id, "retest"));
        String action = form.name("proposal");
        Retest retest = visit.call(new RetestIncident(
                id,
                form.requiredName("marker"),
                Stream.concat(form.ids("survivors").stream(), form.ids("others").stream())
                        .map(visit::wholeId)
                        .distinct()
                        .toList(),
                action == null ? null : visit.wholeId(action)));
        return visit.done(retest.passed() ? Notice.PASSED : Notice.FAILED, again);
    }

    @PostMapping("/console/incidents/{id}/closure")
    ModelAndView close(ConsoleRequest visit, @PathVariable("id") String id) {
        visit.call(new CloseIncident(id));
        return visit.done(Notice.CLOSED, tab(id, "retest"));
    }

    @PostMapping("/console/incidents/{id}/withdrawal")
    ModelAndView withdraw(ConsoleRequest visit, @PathVariable("id") String id) {
        visit.call(new WithdrawIncident(id, visit.form.required("reason")));
        return visit.done(Notice.WITHDRAWN, tab(id, "retest"));
    }

    private static String tab(String id, String tab) {
        return ConsoleLinks.incident(id) + "/" + tab;
    }
}
