package io.memoryledger.projections.sessions;

import io.memoryledger.api.query.GetSession;
import io.memoryledger.api.query.GetSession.SessionDetail;
import io.memoryledger.api.query.ListRecalls;
import io.memoryledger.api.query.ListRecalls.FirstRecall;
import io.memoryledger.api.query.ListRecalls.RecallPage;
import io.memoryledger.api.query.ListSessions;
import io.memoryledger.api.query.SessionPage;
import io.memoryledger.api.query.SessionSummary;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.Descriptions;
import io.memoryledger.projections.reading.Page;
import io.memoryledger.projections.reading.ReplyFromEvent;
import io.memoryledger.projections.reading.RowScanner;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Shows and lists sessions. */
public final class SessionViews {
    private record Row(int row, ReplyFromEvent<SessionSummary> summary) {}

    private record WithoutText(
            ReplyFromEvent<SessionSummary> summary,
            List<String> continues,
            List<String> records,
            Page<Long> given,
            Optional<Long> naming) {}

    private SessionViews() {}

    public static Answer<SessionPage> list(TenantData tenant, ListSessions query) {
        int before = Page.position(query.cursor(), Integer.MAX_VALUE);
        Page<Row> page = tenant.read(view -> Page.of(
                RowScanner.downThrough(
                                view.state().sessionsOf(query.subject()).stream()
                                        .mapToInt(Session::row),
                                before)
                        .mapToObj(row -> new Row(row, Descriptions.session(new Session(view.state(), row)))),
                query.limit(),
                Row::row));
        return Answer.withoutText(new SessionPage(
                ReplyFromEvent.resolve(
                        tenant, page.entries().stream().map(Row::summary).toList()),
                page.next()));
    }

    public static Answer<SessionDetail> one(TenantData tenant, GetSession query) {
        int after = Page.position(query.cursor(), 0);
        WithoutText withoutText = tenant.read(view -> {
            Session session = Lookup.session(view.state(), query.session());
            Stream<Long> given = session.steps()
                    .filter(step -> step.sequence() > after && gives(step))
                    .map(RecordedStep::sequence)
                    .distinct();
            return new WithoutText(
                    Descriptions.session(session),
                    session.inheritedAt().stream()
                            .map(step -> step.session().id())
                            .toList(),
                    session.records(),
                    Page.of(given, query.limit(), Long::longValue),
                    session.conversationName());
        });
        SessionSummary summary = withoutText.summary().resolve(tenant);
        ReturnedContent returned = new ReturnedContent(
                tenant, summary.subject(), withoutText.given().entries());
        List<GetSession.Given> given = returned.given();
        String next = given.size() < withoutText.given().entries().size()
                ? Long.toString(given.get(given.size() - 1).sequence())
                : withoutText.given().next();
        String conversation = withoutText
                .naming()
                .flatMap(sequence -> tenant.contents().find(sequence, Content.OfText.class))
                .map(Content.OfText::text)
                .orElse(null);
        SessionDetail detail =
                new SessionDetail(summary, conversation, withoutText.continues(), withoutText.records(), given, next);
        return detail.given().isEmpty() && conversation == null
                ? Answer.withoutText(detail)
                : Answer.showing(detail, returned.shown());
    }

    public static Answer<RecallPage> recalls(TenantData tenant, ListRecalls query) {
        record Found(Page<ReplyFromEvent<FirstRecall>> page, int total) {}
        Found found = tenant.read(view -> {
            List<RecordedStep> recalls = Lookup.memory(view.state(), query.id()).sightings().stream()
                    .filter(step -> step.type() == RecordedStep.Type.SAW)
                    .toList();
            return new Found(
                    Page.slice(recalls, query.limit(), query.cursor()).map(SessionViews::firstRecall), recalls.size());
        });
        return Answer.withoutText(new RecallPage(
                ReplyFromEvent.resolve(tenant, found.page().entries()),
                found.total(),
                found.page().next()));
    }

    private static ReplyFromEvent<FirstRecall> firstRecall(RecordedStep step) {
        String session = step.session().id();
        String subject = step.session().subject();
        return new ReplyFromEvent<>(
                step.sequence(),
                event -> new FirstRecall(event.sequence(), event.at(), session, subject, event.actor()));
    }

    private static boolean gives(RecordedStep step) {
        return step.type() == RecordedStep.Type.QUERIED
                || (step.type() == RecordedStep.Type.SAW
                        && (step.item() instanceof SourceRevision
                                || step.session().inConversation()));
    }
}
