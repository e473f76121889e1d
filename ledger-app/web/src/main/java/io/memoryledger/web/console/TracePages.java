package io.memoryledger.web.console;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.WireName;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.query.GetAction;
import io.memoryledger.api.query.GetLineage;
import io.memoryledger.api.query.Trace;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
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

    private static final int CANDIDATES = 10;

    @PostMapping("/console/trace")
    ModelAndView submit(ConsoleRequest visit) {
        return ConsoleRequest.seeOther(visit.withForm("/console/trace"));
    }

    @GetMapping("/console/trace")
    ModelAndView trace(ConsoleRequest visit) {
        visit.require(Trace.class);
        String typed = Stream.of("from", "action", "memory", "session")
                .flatMap(field -> Stream.ofNullable(visit.form.name(field)))
                .findFirst()
                .orElse(null);
        if (typed == null) {
            return visit.page("trace");
        }
        return visit.pageWithForm("trace", page -> {
                    Trace trace = startingFrom(visit.wholeId(typed), visit.ui());
                    page.addObject(
                                    "traced",
                                    visit.show(trace.page(visit.atMost(CANDIDATES), visit.form.optional("cursor"))))
                            .addObject("before", requireNonNullElse(visit.form.number("cursor"), 0))
                            .addObject(
                                    "asked", trace.action() == null ? null : visit.show(new GetAction(trace.action())));
                })
                .addObject("typed", typed);
    }

    @GetMapping("/console/quarantine")
    ModelAndView dryRun(ConsoleRequest visit) {
        visit.require(OpenIncident.class);
        return visit.pageWithForm("quarantine", page -> {
                    if (visit.form.optional("id") != null) {
                        addDryRun(visit, page);
                    }
                })
                .addObject("choices", By.values());
    }

    /** One form has both buttons, so that nothing but the roots on the screen can be quarantined, and only after their dry run. */
    @PostMapping("/console/quarantine")
    ModelAndView quarantine(ConsoleRequest visit) {
        String tried = visit.form.optional("tried");
        if (tried == null) {
            return ConsoleRequest.seeOther(visit.withForm("/console/quarantine"));
        }
        Roots roots = roots(visit);
        if (!tried.equals(visit.ui().json(roots))) {
            throw RefusalCode.CONFLICT.because("the roots were changed after the dry run; run it again first");
        }
        Incident incident = visit.call(new OpenIncident(roots, visit.form.required("reason"), false));
        return visit.done(FormNotice.QUARANTINED, ConsoleLinks.incident(requireNonNull(incident.id())));
    }

    private static void addDryRun(ConsoleRequest visit, ModelAndView page) {
        Roots roots = roots(visit);
        Incident dryRun = visit.call(new OpenIncident(roots, "dry run", true));

        page.addObject("roots", roots).addObject("dryRun", dryRun).addObject("toRead", IncidentPages.toRead(dryRun));
        // A source's graph shows all its revisions, which is more than an incident from a later one would take.
        if (roots.namesItems() && requireNonNullElse(roots.fromRevision(), 1) == 1) {
            String source = roots.sources().stream().findFirst().orElse(null);
            String memory = roots.memories().stream().findFirst().orElse(null);
            page.addObject("focus", source == null ? memory : source)
                    .addObject("graph", visit.show(new GetLineage(null, source, memory, null, visit.nodes())));
        }
    }

    /** One box takes them all, as the ledger's own ids say what they are. A source's id is traced as a text. */
    private static Trace startingFrom(String typed, TemplateHelpers ui) {
        return switch (ui.typeOf(typed)) {
            case "action" -> Trace.ofAction(typed);
            case "memory" -> Trace.ofMemory(typed);
            case "session" -> Trace.ofSession(typed);
            default -> Trace.ofText(typed);
        };
    }

    private static Roots roots(ConsoleRequest visit) {
        Form form = visit.form;
        By by = form.requiredChoice("by", By.class);
        String id = form.requiredName("id");
        return new Roots(
                by == By.MEMORY ? List.of(visit.wholeId(id)) : List.of(),
                by == By.SOURCE ? List.of(id) : List.of(),
                form.number("fromRevision"),
                by == By.SESSION ? List.of(visit.wholeId(id)) : List.of(),
                by == By.WRITER ? visit.keyId(id) : null,
                by == By.SUBJECT ? id : null,
                by == By.CHANNEL ? id : null,
                by == By.TRANSFORM ? id : null,
                form.from("from"),
                form.until("to"));
    }
}
