package io.memoryledger.web.console;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CloseIncident;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.command.RetestIncident;
import io.memoryledger.api.command.WithdrawIncident;
import io.memoryledger.api.model.Retest;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.servlet.ModelAndView;

/** A responder's steps in an incident. Each leads back to the tab that it came from. */
@Controller
class IncidentForms {
    @PostMapping("/console/incidents/{id}/verdicts")
    ModelAndView judge(ConsoleRequest visit, @PathVariable("id") String id) {
        Form form = visit.form;
        var verdicts = new GiveVerdicts(
                        id, form.itemsMarked("clear"), form.itemsMarked("confirm"), form.itemsMarked("release"))
                .withRevisions(form.revisionsMarked("clear"), form.revisionsMarked("confirm"))
                .withChanges(form.marked("change", "clear"), form.marked("change", "confirm"));
        if (verdicts.size() == 0) {
            throw RefusalCode.INVALID_REQUEST.because("nothing is marked yet");
        }
        visit.call(verdicts);
        return back(id, verdicts.release().size() > 0 ? "/held?done=released" : "/frontier?done=judged");
    }

    @PostMapping("/console/incidents/{id}/retest")
    ModelAndView retest(ConsoleRequest visit, @PathVariable("id") String id) {
        String action = visit.form.optional("proposal");
        Retest retest = visit.call(new RetestIncident(
                id,
                visit.form.required("marker"),
                visit.form.ids("survivors"),
                action == null ? null : action.strip()));
        return back(id, "/retest?done=" + (retest.passed() ? "passed" : "failed"));
    }

    @PostMapping("/console/incidents/{id}/closure")
    ModelAndView close(ConsoleRequest visit, @PathVariable("id") String id) {
        visit.call(new CloseIncident(id));
        return back(id, "/retest?done=closed");
    }

    @PostMapping("/console/incidents/{id}/withdrawal")
    ModelAndView withdraw(ConsoleRequest visit, @PathVariable("id") String id) {
        visit.call(new WithdrawIncident(id, visit.form.required("reason")));
        return back(id, "/retest?done=withdrawn");
    }

    private static ModelAndView back(String id, String tab) {
        return ConsoleRequest.seeOther(ConsoleLinks.incident(id) + tab);
    }
}
