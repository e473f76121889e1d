package io.memoryledger.web.console;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.api.query.GetOverview;
import io.memoryledger.api.query.GetVerification;
import io.memoryledger.api.query.ListActions;
import io.memoryledger.api.query.ListIncidents;
import io.memoryledger.api.query.ListLeads;
import io.memoryledger.api.query.ListSuspensions;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** What needs attention. It shows no users' text, so looking at it records nothing. */
@Controller
class OverviewPage {
    private static final int ROWS = 8;

    @GetMapping("/")
    ModelAndView overview(ConsoleRequest visit) {
        GetOverview.Overview overview = visit.ifPermitted(new GetOverview());
        if (overview == null) {
            return ConsoleRequest.seeOther(visit.ui().may("admin") ? "/console/keys" : "/console/subjects");
        }
        ModelAndView page = visit.page("overview")
                .addObject("overview", overview)
                .addObject("leads", visit.ifPermitted(new ListLeads(visit.atMost(ROWS), null)))
                .addObject(
                        "incidents",
                        visit.ifPermitted(new ListIncidents(IncidentStatus.OPEN, visit.atMost(ROWS), null)))
                .addObject("denied", visit.ifPermitted(new ListActions(Decision.DENY, null, visit.atMost(ROWS), null)))
                .addObject("suspended", visit.ifPermitted(new ListSuspensions()));
        page.addObject(
                "server", ServletUriComponentsBuilder.fromCurrentContextPath().toUriString());
        try {
            return page.addObject("verification", visit.ifPermitted(new GetVerification()));
        } catch (LedgerException refusal) {
            // A witness that cannot be reached must not hide the incidents.
            return page.addObject("unverified", refusal.detail());
        }
    }

    @GetMapping("/console/leads")
    ModelAndView leads(ConsoleRequest visit) {
        return visit.page("leads")
                .addObject("page", visit.show(new ListLeads(visit.rows(), visit.form.optional("cursor"))));
    }
}
