package io.memoryledger.web.console;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CloseIncident;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.command.RetestIncident;
import io.memoryledger.api.command.TriageIncident;
import io.memoryledger.api.command.WithdrawIncident;
import io.memoryledger.api.model.Items;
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
                ? visit.done(FormNotice.RELEASED, tab(id, "held"))
                : visit.done(FormNotice.JUDGED, tab(id, "frontier"));
    }

    @PostMapping("/console/incidents/{id}/triage")
    ModelAndView triage(ConsoleRequest visit, @PathVariable("id") String id) {
        visit.call(new TriageIncident(id, false));
        return visit.done(FormNotice.TRIAGED, tab(id, "frontier"));
    }

    /** For a cleared memory that the page has no room to list. */
    @PostMapping("/console/incidents/{id}/confirmations")
    ModelAndView confirm(ConsoleRequest visit, @PathVariable("id") String id) {
        visit.call(new GiveVerdicts(
                id, Items.NONE, Items.ofMemories(visit.wholeId(visit.form.requiredName("memory"))), Items.NONE));
        return visit.done(FormNotice.JUDGED, tab(id, "frontier"));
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
        return visit.done(retest.passed() ? FormNotice.PASSED : FormNotice.FAILED, again);
    }

    @PostMapping("/console/incidents/{id}/closure")
    ModelAndView close(ConsoleRequest visit, @PathVariable("id") String id) {
        visit.call(new CloseIncident(id));
        return visit.done(FormNotice.CLOSED, tab(id, "retest"));
    }

    @PostMapping("/console/incidents/{id}/withdrawal")
    ModelAndView withdraw(ConsoleRequest visit, @PathVariable("id") String id) {
        visit.call(new WithdrawIncident(id, visit.form.required("reason")));
        return visit.done(FormNotice.WITHDRAWN, tab(id, "retest"));
    }

    private static String tab(String id, String tab) {
        return ConsoleLinks.incident(id) + "/" + tab;
    }
}
