package io.memoryledger.web.console;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.WireName;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.query.GetAction;
import io.memoryledger.api.query.GetLineage;
import io.memoryledger.api.query.Trace;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.servlet.ModelAndView;

/** From a symptom to an incident: trace, dry run, quarantine. */
@Controller
class TracePages {
    /** What a responder can name as an incident's roots. */
    enum By implements WireName {
        SOURCE,
        MEMORY,
        SESSION,
        CHANNEL,
        WRITER,
        SUBJECT,
        TRANSFORM
    }

    @RequestMapping(
            path = "/console/trace",
            method = {RequestMethod.GET, RequestMethod.POST})
    ModelAndView trace(ConsoleRequest visit) {
        visit.require(Trace.class);
        Form form = visit.form;
        String typed = form.optional("from");
        Trace trace = typed == null
                ? new Trace(form.optional("action"), form.optional("memory"), form.optional("session"), null, null)
                : startingFrom(typed.strip(), visit.ui());
        boolean started = !trace.equals(new Trace(null, null, null, null, null));
        return visit.page("trace")
                .addObject("start", trace)
                .addObject("traced", started ? visit.call(trace) : null)
                .addObject("asked", trace.action() == null ? null : visit.call(new GetAction(trace.action())));
    }

    @GetMapping("/console/quarantine")
    ModelAndView dryRun(ConsoleRequest visit) {
        visit.require(OpenIncident.class);
        ModelAndView page = visit.page("quarantine").addObject("choices", By.values());
        String id = visit.form.optional("id");
        if (id == null) {
            return page;
        }
        page.addObject("dryRun", visit.call(new OpenIncident(roots(visit.form), "dry run", true)));
        By by = visit.form.requiredChoice("by", By.class);
        // A source's graph shows all its revisions, which is more than such an incident would take.
        if (by == By.MEMORY || (by == By.SOURCE && visit.form.optional("fromRevision") == null)) {
            page.addObject(
                    "graph",
                    visit.call(new GetLineage(
                            null, by == By.SOURCE ? id : null, by == By.MEMORY ? id : null, null, visit.nodes())));
        }
        return page;
    }

    @PostMapping("/console/quarantine")
    ModelAndView quarantine(ConsoleRequest visit) {
        Incident incident = visit.call(new OpenIncident(roots(visit.form), visit.form.required("reason"), false));
        return ConsoleRequest.seeOther(ConsoleLinks.incident(requireNonNull(incident.id())) + "?done=quarantined");
    }

    /** One box takes all four, as the ledger's own ids say what they are. */
    private static Trace startingFrom(String typed, TemplateHelpers ui) {
        return switch (ui.typeOf(typed)) {
            case "action" -> Trace.ofAction(typed);
            case "memory" -> Trace.ofMemory(typed);
            case "session" -> Trace.ofSession(typed);
            default -> Trace.ofText(typed);
        };
    }

    private static Roots roots(Form form) {
        By by = form.requiredChoice("by", By.class);
        String id = form.required("id");
        return new Roots(
                by == By.MEMORY ? List.of(id) : List.of(),
                by == By.SOURCE ? List.of(id) : List.of(),
                form.number("fromRevision"),
                by == By.SESSION ? List.of(id) : List.of(),
                by == By.WRITER ? id : null,
                by == By.SUBJECT ? id : null,
                by == By.CHANNEL ? id : null,
                by == By.TRANSFORM ? id : null,
                form.time("from"),
                form.time("to"));
    }
}
