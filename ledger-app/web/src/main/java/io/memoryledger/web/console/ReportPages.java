package io.memoryledger.web.console;

import io.memoryledger.api.query.GetReport;
import io.memoryledger.api.query.GetReportMarkdown;
import io.memoryledger.api.query.GetTimelineCsv;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.servlet.ModelAndView;

/** An incident's report, on the page and as files. */
@Controller
class ReportPages {
    private static final Parser MARKDOWN = Parser.builder().build();

    /** Users' text is all in code spans already; this is the second line of defence. */
    private static final HtmlRenderer HTML =
            HtmlRenderer.builder().escapeHtml(true).sanitizeUrls(true).build();

    @GetMapping("/console/incidents/{id}/report")
    ModelAndView report(ConsoleRequest visit, @PathVariable("id") String id) {
        var document = MARKDOWN.parse(visit.show(new GetReportMarkdown(id)));
        // The page has the title already.
        document.getFirstChild().unlink();
        document.accept(new AbstractVisitor() {
            @Override
            public void visit(Code span) {
                String id = span.getLiteral();
                visit.ui().keyName(id).ifPresent(name -> span.setLiteral(name + " (" + id + ")"));
            }
        });
        return IncidentPages.tab(visit, id, "report").addObject("report", HTML.render(document));
    }

    @GetMapping("/console/incidents/{id}/report.md")
    ResponseEntity<byte[]> markdown(ConsoleRequest visit, @PathVariable("id") String id) {
        return Downloads.file(visit.call(new GetReportMarkdown(id)), id + ".md", "text/markdown");
    }

    @GetMapping("/console/incidents/{id}/report.json")
    ResponseEntity<byte[]> json(ConsoleRequest visit, @PathVariable("id") String id) {
        return Downloads.json(visit.call(new GetReport(id)), id + ".json");
    }

    @GetMapping("/console/incidents/{id}/timeline.csv")
    ResponseEntity<byte[]> timeline(ConsoleRequest visit, @PathVariable("id") String id) {
        return Downloads.file(visit.call(new GetTimelineCsv(id, null, null, null)), id + "-timeline.csv", "text/csv");
    }
}
