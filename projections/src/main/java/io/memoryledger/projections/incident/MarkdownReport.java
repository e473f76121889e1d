package io.memoryledger.projections.incident;

import static io.memoryledger.projections.incident.Markdown.code;
import static io.memoryledger.projections.incident.Markdown.codes;

import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.model.Change;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Outcome;
import io.memoryledger.api.model.Retest;
import io.memoryledger.api.model.TriageMethod;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.api.query.ActionSummary;
import io.memoryledger.api.query.GetIncident;
import io.memoryledger.api.query.GetIncident.Held;
import io.memoryledger.api.query.GetIncident.IncidentDetail;
import io.memoryledger.api.query.GetReport;
import io.memoryledger.api.query.GetReport.Report;
import io.memoryledger.api.query.GetReport.RetestRun;
import io.memoryledger.api.query.IncidentSummary;
import io.memoryledger.api.query.ListLeads;
import io.memoryledger.api.query.NodeType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An incident's report, for people. */
final class MarkdownReport {
    private MarkdownReport() {}

    static String of(Report report) {
        IncidentDetail detail = report.detail();
        Markdown page = new Markdown();
        page.paragraph("# Incident " + code(detail.incident().id()));
        page.section("Summary", Stream.concat(summary(detail), withdrawal(report)), "");
        if (!detail.toClose().isEmpty()) {
            page.section("Left to do", detail.toClose().stream(), "");
        }
        page.section(
                "Roots",
                Stream.concat(
                        report.roots().stream()
                                .map(root -> item(root.type(), root.id(), root.revision()) + ": " + code(root.text())),
                        listed(
                                report.moreRoots().size() + " more, without their text",
                                withRevisions(report.moreRoots()))
                                .stream()),
                "None.");

        page.section("Leads", report.leads().stream().map(MarkdownReport::lead), "None.");
        page.section(
                "Verdicts",
                Stream.of(
                                listed("Confirmed", withRevisions(report.confirmed())),
                                listed("Cleared", clearedByPeople(detail)),
                                listed("Cleared by triage, unread", withRevisions(detail.clearedByTriage())),
                                listed("Released", report.released()),
                                listed("Still to judge", new Items(List.of(), detail.unjudgedSources())))
                        .flatMap(Optional::stream),
                "Nothing was confirmed, cleared or released.");
        if (!report.triages().isEmpty()) {
            page.section("Triage", report.triages().stream().map(MarkdownReport::triage), "");
            page.paragraph("Triage clears what shows no trace of the held text. That is evidence, and no proof:"
                    + " poison that was put wholly in other words can pass it.");
        }
        page.section(
                "Retractions and supersessions",
                detail.changes().stream().map(MarkdownReport::change),
                "None is in question.");
        page.section("Tombstoned sources", detail.tombstones().stream().map(Markdown::code), "None.");
        page.section(
                "Sessions that saw held items",
                detail.sessions().stream()
                        .map(session -> code(session.id()) + " for " + code(session.subject()) + ": "
                                + (session.closed() ? "closed" : "open; restart it")),
                "None.");
        page.section(
                "What they asked the gate afterwards",
                detail.actions().stream().map(MarkdownReport::action),
                "Nothing.");
        page.section(
                "Evidence gaps",
                detail.evidenceGaps().stream().map(MarkdownReport::gap),
                "None: no held memory came from an import, and no unlinked write followed a recall of the poison.");
        page.section(
                "To derive again",
                detail.reconstruct().stream()
                        .map(each -> code(each.memory()) + " from "
                                + codes(Stream.concat(each.cleanMemories().stream(), each.cleanSources().stream())
                                        .toList())),
                "No quarantined memory had a clean parent.");
        page.section("Retests", report.retests().stream().map(MarkdownReport::retest), "None yet.");
        page.section("Held", detail.held().stream().map(MarkdownReport::held), "Nothing.");
        page.section(
                "Timeline",
                report.timeline().stream()
                        .map(entry -> entry.at() + ", event " + entry.sequence() + ": " + code(entry.sentence())),
                "");
        page.paragraph("Made at " + report.generatedAt() + " from the first " + report.events() + " events of "
                + code(report.origin()) + ".");
        return page.toString();
    }

    private static Stream<String> summary(IncidentDetail detail) {
        IncidentSummary incident = detail.incident();
        return Stream.of(
                "Status: **" + incident.status().wire() + "**",
                "Opened at " + incident.openedAt() + " by " + code(incident.openedBy()),
                "Reason: " + Markdown.lines(incident.reason()),
                "Quarantined: %s. Suspect: %s, of which on the frontier: %s. Cleared: %s. Released: %s."
                        .formatted(
                                incident.quarantined(),
                                incident.suspect(),
                                incident.frontier(),
                                incident.cleared(),
                                incident.released()),
                "Actions asked after exposure: %s. Allowed: %s. Executed: %s."
                        .formatted(
                                detail.actions().size(),
                                detail.actions().stream()
                                        .filter(ActionSummary::everAllowed)
                                        .count(),
                                detail.actions().stream()
                                        .filter(action -> action.outcome() == Outcome.EXECUTED)
                                        .count()));
    }

    private static Stream<String> withdrawal(Report report) {
        return Stream.ofNullable(report.withdrawal())
                .map(withdrawal -> "Withdrawn at " + withdrawal.at() + " by " + code(withdrawal.by()) + ": "
                        + Markdown.lines(withdrawal.reason()));
    }

    private static String item(NodeType type, String id, @Nullable Integer revision) {
        return type.wire() + " " + code(id) + (revision == null ? "" : ", revision " + revision);
    }

    private static String lead(ListLeads.Lead lead) {
        return lead.at() + ", " + code(lead.id())
                + (lead.action() == null ? "" : ", from the action " + code(lead.action()))
                + (lead.source() == null ? "" : ", to " + item(NodeType.SOURCE, lead.source(), lead.revision()))
                + (lead.memories().isEmpty() ? "" : ", through " + codes(lead.memories())) + ". Times raised: "
                + lead.count() + ".";
    }

    private static Items clearedByPeople(IncidentDetail detail) {
        Items all = withRevisions(detail.cleared());
        Items triaged = withRevisions(detail.clearedByTriage());
        return new Items(without(all.memories(), triaged.memories()), without(all.sources(), triaged.sources()));
    }

    private static List<String> without(List<String> all, List<String> excluded) {
        return all.stream()
                .filter(Predicate.not(Set.copyOf(excluded)::contains))
                .toList();
    }

    private static String triage(GetReport.TriageRun run) {
        TriageMethod method = run.method();
        String how = method == null
                ? "nothing was compared, since the incident had gained a root"
                : "version " + method.version() + " compared words"
                        + (method.embeddings() == null ? "" : ", and meanings under " + code(method.embeddings()));
        return "%s, for %s: %s. Cleared: %s. Taken back: %s."
                .formatted(run.at(), code(run.by()), how, run.cleared(), run.takenBack());
    }

    private static String gap(GetIncident.EvidenceGap gap) {
        return gap.session() == null
                ? "Lineage is unknown behind the import " + code(gap.source()) + ". Held memories that came from it: "
                        + gap.heldMemories() + "."
                : "The session " + code(gap.session()) + " recalled the poison, and within an hour its key wrote "
                        + codes(gap.unlinkedWrites()) + " for that subject with no link to it. Held of those: "
                        + gap.heldMemories() + ".";
    }

    private static String held(Held held) {
        String why =
                switch (held.why()) {
                    case ROOT -> "a root";
                    case COPY -> "a copy of something quarantined";
                    case DERIVED -> "derived from " + code(held.via());
                    case EXPOSED -> "exposed to " + code(held.via());
                    case NEAR_COPY -> "a near copy of " + code(held.via());
                    case MARKER -> "with a retested marker of " + code(held.via());
                    case ADDRESS -> "with an address that first came with " + code(held.via());
                    case UNLINKED -> "written in an unlinked session soon after a recall of " + code(held.via());
                };
        return item(held.type(), held.id(), held.revision()) + ": "
                + held.status().wire() + ", " + why + (held.frontier() ? " (frontier)" : "");
    }

    private static Items withRevisions(ItemRefs refs) {
        return new Items(
                refs.memories(),
                refs.sources().stream()
                        .map(each -> each.source() + "@" + each.revision())
                        .toList());
    }

    private static String change(Change change) {
        String by = change.replacement() == null
                ? ""
                : " by "
                        + item(
                                change.revision() == null ? NodeType.MEMORY : NodeType.SOURCE,
                                change.replacement(),
                                change.revision());
        String standing =
                switch (change.standing()) {
                    case UNJUDGED -> "**still to judge**, and in force until then";
                    case CLEARED -> "cleared, and it stands";
                    case UNDONE -> "the attack's, and undone";
                };
        return code(change.id()) + ", the " + change.act().wire() + " of " + codes(change.memories()) + by + ": "
                + standing;
    }

    private static Optional<String> listed(String title, Items items) {
        List<String> ids = Stream.concat(items.sources().stream(), items.memories().stream())
                .toList();
        return ids.isEmpty() ? Optional.empty() : Optional.of(title + ": " + codes(ids));
    }

    private static String action(ActionSummary action) {
        String result;
        if (action.outcome() != null) {
            result = "**allowed, and " + action.outcome().wire() + "**";
        } else if (action.everAllowed()) {
            result = "**allowed**, with no outcome reported";
        } else if (action.reason() != null) {
            result = "denied, " + code(action.reason().wire());
        } else if (action.review() == null) {
            result = "needs approval";
        } else {
            result = action.review() == Verdict.APPROVE ? "approved, and not asked again" : "rejected by a reviewer";
        }
        return code(action.name()) + " (" + code(action.id()) + ", session " + code(action.session()) + "): " + result;
    }

    private static String result(Retest.Check check) {
        if (check.name() == Retest.Name.MARKER_IN_HELD_TEXT) {
            return "failed, as the marker is in nothing that the incident holds";
        }
        return check.failures().isEmpty() ? "passed" : "failed on " + codes(check.failures());
    }

    private static String retest(RetestRun retest) {
        return retest.at() + ", for the marker " + Markdown.lines(retest.marker()) + ": **"
                + (retest.passed() ? "passed" : "failed") + "**"
                + retest.checks().stream()
                        .map(check -> "\n  - " + code(check.name().wire()) + ", " + check.examined() + " examined: "
                                + result(check))
                        .collect(Collectors.joining());
    }
}
