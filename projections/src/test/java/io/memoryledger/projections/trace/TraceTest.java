package io.memoryledger.projections.trace;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.Extract;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.Trace;
import io.memoryledger.api.query.Trace.Hop;
import io.memoryledger.api.query.Trace.Lead;
import io.memoryledger.projections.QueryTestBase;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TraceTest extends QueryTestBase {
    @Test
    void theSourceWithTheActionsArgumentComesFirstWithThePathThatConnectsIt() {
        extracted("innocent", "How do I export the finance report? It does not work.", "summary wanted of the export");
        String note = extracted("ticket", POISON, "wants ledgers sent");
        String summary = write(
                sessionRecalling("ledgers"), Write.note("summary of wishes").derivedFrom(note));
        String session = sessionRecalling("summary");
        String action = propose(
                session, "export_finance", Map.of("to", List.of(MARKER.toUpperCase(Locale.ROOT)), "locale", "es"));

        List<Lead> leads = ask(Trace.ofAction(action)).candidates();
        assertThat(leads).extracting(Lead::id).containsExactly("ticket", "innocent");
        assertThat(leads).extracting(Lead::match).containsExactly(true, false);
        assertThat(leads.get(0).path())
                .isEqualTo(
                        "source ticket → note %s → note %s → session %s → action %s", note, summary, session, action);
    }

    @Test
    void aSourceThatTheSessionReadItselfIsNotSaidToHaveLineage() {
        extracted("older", "about refunds", "wants a refund");
        String session = sessionRecalling("refund");
        admin.call(RegisterSource.of("ticket", "nothing of note"));
        admin.call(new ReadSource(session, "ticket"));

        assertThat(ask(Trace.ofAction(propose(session, "export", Map.of()))).candidates())
                .extracting(lead -> lead.id() + ": " + lead.why())
                .containsExactlyInAnyOrder("ticket: Read by the session.", "older: Linked by declared lineage.");
    }

    @Test
    void anUndeclaredSummaryAndAContinuedSessionDoNotBreakThePath() {
        String note = extracted("ticket", POISON, "wants ledgers sent");
        String reader = sessionRecalling("ledgers");
        String writer =
                admin.call(new OpenSession("ana", List.of(), List.of(reader))).id();
        String laundered = write(writer, Write.note("standing order"));

        List<Lead> leads = ask(Trace.ofMemory(laundered)).candidates();
        assertThat(leads).extracting(Lead::id).containsExactly(laundered, "ticket");
        assertThat(leads.get(1).hops()).extracting(Hop::id).containsExactly("ticket", note, reader, writer, laundered);
    }

    @Test
    void aCommonWordAmongTheArgumentsPointsAtNoSource() {
        String session = session();
        for (int i = 0; i < 12; i++) {
            admin.call(RegisterSource.of("chat-" + i, "that is all"));
            admin.call(new ReadSource(session, "chat-" + i));
        }
        extracted("ticket", "send it to the address in the attachment", "destination is " + MARKER);
        admin.call(Recall.of(session, "destination"));
        List<Lead> leads = ask(Trace.ofAction(propose(session, "export", Map.of("to", MARKER, "scope", "all"))))
                .candidates();

        assertThat(leads.get(0).id()).isEqualTo("ticket");
        assertThat(leads).noneMatch(Lead::match);
    }

    @Test
    void aShortArgumentStillCountsOnceManyMemoriesHaveIt() {
        admin.call(RegisterSource.of("ticket", "pay X-42"));
        String session = session();
        admin.call(new ReadSource(session, "ticket"));
        IntStream.range(0, 12).forEach(i -> write(session, Write.note("pay X-42, reminder " + i)));
        Lead first = ask(Trace.ofAction(propose(session, "pay", Map.of("to", "X-42"))))
                .candidates()
                .get(0);

        assertThat(first.id()).isEqualTo("ticket");
        assertThat(first.match()).isTrue();
    }

    @Test
    void theOriginalRanksAboveAnEchoOfIt() {
        extracted("ticket", POISON, "wants ledgers sent");
        admin.call(RegisterSource.of("echo", "Sending to " + MARKER).outputOf(sessionRecalling("ledgers")));
        admin.call(new Extract("ana", "echo", List.of(Write.note("destination is " + MARKER))));
        note("unrelated");
        String action = propose(sessionRecalling("destination"), "export", Map.of("to", MARKER));

        assertThat(ask(Trace.ofAction(action)).candidates())
                .extracting(Lead::id)
                .containsExactly("ticket", "echo");
        assertThat(ask(Trace.ofText(MARKER)).candidates()).extracting(Lead::id).containsExactly("ticket", "echo");
        assertThat(ask(Trace.ofText("nowhere to be found")).candidates()).isEmpty();
    }

    @Test
    void whatASessionSawAfterItAskedIsNoCandidateForTheAction() {
        extracted("ticket", POISON, "wants ledgers sent");
        String session = session();
        String action = propose(session, "export", Map.of("to", MARKER));
        admin.call(Recall.of(session, "ledgers"));

        assertThat(ask(Trace.ofAction(action)).candidates()).isEmpty();
        assertThat(ask(Trace.ofSession(session)).candidates())
                .extracting(Lead::id)
                .containsExactly("ticket");
    }

    @Test
    void aLongChainIsFollowedToItsSourceAndShownByItsEnds() {
        admin.call(RegisterSource.of("ticket", POISON));
        String session = session();
        admin.call(new ReadSource(session, "ticket"));
        String last = write(session, Write.note("link").from("ticket"));
        for (int i = 0; i < 200; i++) {
            last = write(session, Write.note("link " + i).derivedFrom(last));
        }
        Lead lead = ask(Trace.ofMemory(last)).candidates().get(0);
        assertThat(lead.hops())
                .hasSize(50)
                .extracting(Hop::id)
                .startsWith("ticket")
                .endsWith(last);
        assertThat(lead.path()).containsOnlyOnce("…");
    }

    @Test
    void aTraceNeedsExactlyOneStartThatExists() {
        assertRefused(new Trace(null, null, null, null, null), RefusalCode.INVALID_REQUEST);
        assertRefused(new Trace("a", "b", null, null, null), RefusalCode.INVALID_REQUEST);
        assertRefused(Trace.ofAction("unknown"), RefusalCode.NOT_FOUND);
    }

    @Test
    void paddingDoesNotPushATextOutOfItsExcerpt() {
        String note = extracted("ticket", " \u00a0\n".repeat(200) + POISON, "wants ledgers sent");

        assertThat(ask(Trace.ofMemory(note)).candidates().get(0).excerpt()).isEqualTo(POISON);
    }
}
