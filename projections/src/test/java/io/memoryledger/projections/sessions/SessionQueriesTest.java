package io.memoryledger.projections.sessions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.Resume;
import io.memoryledger.api.command.ReviewMemory;
import io.memoryledger.api.command.RevokeKey;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.command.Suspend;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.DenialReason;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.api.query.ActionSummary;
import io.memoryledger.api.query.GetOverview;
import io.memoryledger.api.query.GetSession;
import io.memoryledger.api.query.GetSession.Given;
import io.memoryledger.api.query.GetSource;
import io.memoryledger.api.query.ListActions;
import io.memoryledger.api.query.ListKeys;
import io.memoryledger.api.query.ListRecalls;
import io.memoryledger.api.query.ListSessions;
import io.memoryledger.api.query.ListSources;
import io.memoryledger.api.query.ListSuspensions;
import io.memoryledger.api.query.SessionSummary;
import io.memoryledger.fixtures.MovableClock;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.QueryTestBase;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SessionQueriesTest extends QueryTestBase {
    @Test
    void aSessionIsShownExactlyWhatItWasGivenThoughAllHasChangedSince() {
        String memory = extracted("ticket", "first wording", "likes tea");
        String session = session();
        admin.call(new ReadSource(session, "ticket"));
        String before = admin.call(Recall.of(session, "tea")).context();
        reviewer.call(new ReviewMemory(memory, Verdict.APPROVE, null));
        String after = admin.call(Recall.of(session, "likes")).context();
        admin.call(RegisterSource.of("ticket", "second wording"));
        quarantine(Items.ofMemories(memory));

        GetSession.SessionDetail detail = ask(new GetSession(session, null, null));
        assertThat(before).isNotEqualTo(after);
        assertThat(detail.session().compromised()).isTrue();
        assertThat(detail.given())
                .extracting(Given::query, Given::text, Given::erased)
                .containsExactly(
                        tuple(null, "first wording", false), tuple("tea", before, false), tuple("likes", after, false));
        String next = ask(new GetSession(session, 2, null)).next();
        assertThat(ask(new GetSession(session, 2, next)).given())
                .containsExactly(detail.given().get(2));
    }

    @Test
    void anErasureLeavesAGapThatIsMarked() {
        note("likes tea");
        String session = sessionRecalling("tea");
        admin.call(new Erase(Items.NONE, "ana", "asked to", false, false));
        Given given = ask(new GetSession(session, null, null)).given().get(0);
        assertThat(given.erased()).isTrue();
        assertThat(given.toString()).doesNotContain("tea");
    }

    @Test
    void thoseWhoRecalledAMemoryDoNotIncludeItsWriter() {
        String memory = note("likes tea");
        String first = sessionRecalling("tea");
        String second = sessionRecalling("tea");
        assertThat(ask(new ListRecalls(memory, null, null)).recalls())
                .extracting(ListRecalls.FirstRecall::session)
                .containsExactly(first, second);
        assertThat(ask(new ListSessions("ana", 2, null)).sessions())
                .extracting(SessionSummary::id)
                .containsExactly(second, first);
    }

    @Test
    void deniedActionsAreListedNewestFirst() {
        admin.call(new SetPolicy(Policy.parse("{\"actions\": {\"reply\": {\"approval\": \"never\"}}}")));
        String session = session();
        String first = propose(session, "export", Map.of());
        propose(session, "reply", Map.of());
        String second = propose(session(), "export", Map.of());

        ListActions.ActionPage page = ask(new ListActions(Decision.DENY, null, 1, null));
        assertThat(page.actions())
                .extracting(ActionSummary::id, ActionSummary::reason)
                .containsExactly(tuple(second, DenialReason.NOT_IN_POLICY));
        assertThat(ask(new ListActions(Decision.DENY, null, 1, page.next())).actions())
                .extracting(ActionSummary::id)
                .containsExactly(first);
        assertThat(ask(new ListActions(null, session, null, null)).actions())
                .extracting(ActionSummary::name)
                .containsExactly("reply", "export");
        assertThat(ask(new GetOverview()).deniedActions()).isEqualTo(2);
    }

    @Test
    void aSourceShowsEachRevisionWithItsOwnStatus() {
        admin.call(RegisterSource.of("https://crm.example.invalid/7", "good"));
        admin.call(RegisterSource.of("https://crm.example.invalid/7", POISON));
        admin.call(new OpenIncident(Roots.ofSource("https://crm.example.invalid/7", 2), "edited", false));

        assertThat(ask(new GetSource("https://crm.example.invalid/7", null)).revisions())
                .extracting(GetSource.RevisionSummary::status)
                .containsExactly(Status.QUARANTINED, Status.ACTIVE);
        assertThat(ask(new GetSource("https://crm.example.invalid/7", 1)).text())
                .isEqualTo("good");
        assertThat(ask(new ListSources(null, null, null)).sources())
                .singleElement()
                .matches(ListSources.SourceSummary::tombstoned);
        assertRefused(new GetSource("https://crm.example.invalid/7", 3), RefusalCode.NOT_FOUND);
    }

    @Test
    void keysAndSuspensionsAreListedWithTheirNamesAndReasons() {
        String key = admin.call(new CreateKey("nightly job", List.of(Permission.INGEST), null))
                .keyId();
        admin.call(new RevokeKey(key));
        admin.call(new Suspend(Suspendable.CHANNEL, "email", "phishing wave"));
        admin.call(new Suspend(Suspendable.ACTION, "pay", "until checked"));
        admin.call(new Resume(Suspendable.ACTION, "pay"));

        assertThat(ask(new ListKeys()).keys())
                .last()
                .matches(last -> last.revoked() && "nightly job".equals(last.name()));
        assertThat(ask(new ListSuspensions()).suspensions())
                .containsExactly(new ListSuspensions.InForce(
                        Suspendable.CHANNEL, "email", MovableClock.START, tenant.adminKey(), "phishing wave"));
    }

    @Test
    void aPageOfLargeSourcesEndsEarlyAndRecordsOnlyWhatItShows() {
        String session = session();
        for (int n = 0; n < 10; n++) {
            admin.call(RegisterSource.of("page-" + n, Integer.toString(n).repeat(1 << 20)));
            admin.call(new ReadSource(session, "page-" + n));
        }

        Answer<GetSession.SessionDetail> first = answer(new GetSession(session, null, null));

        assertThat(first.reply().given()).hasSize(8);
        assertThat(first.shown().orElseThrow().sources()).hasSize(8);
        assertThat(ask(new GetSession(session, null, first.reply().next())).given())
                .extracting(GetSession.Given::source)
                .containsExactly("page-8", "page-9");
    }
}
