package io.memoryledger.server.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.Command;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.event.CaptureEvent.MemoryWritten;
import io.memoryledger.api.event.CaptureEvent.WriteRefused;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.IncidentEvent.OutsideSuspectsFound;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Memories;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.query.ListMemories;
import io.memoryledger.fixtures.model.ComparableReplies;
import io.memoryledger.fixtures.model.NaiveLedger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Holds a commands to the naive model, with the commands in the order that the tenant's log gives them. */
final class HistoryCheck {
    private final SentCommands commands;
    private final NaiveLedger model;

    /** For each command, what the model answered each time that the log has it. */
    private final Map<String, List<Object>> answers = new HashMap<>();

    private HistoryCheck(SentCommands commands) {
        this.commands = commands;
        model = new NaiveLedger(commands.tenant().id(), commands.tenant().keyId());
    }

    /** No client may still be at work. */
    static void check(SentCommands commands, Function<String, Ledger> connect) {
        Ledger ledger = connect.apply(commands.tenant().key());
        HistoryCheck check = new HistoryCheck(commands);
        Map<String, Status> statuses;
        StoredLog log;
        // The server may still be making up for a look that failed.
        do {
            statuses = statuses(ledger);
            log = StoredLog.verified(ledger, null);
        } while (!statuses.equals(statuses(ledger)));
        commands(log.events()).forEach(check::replay);
        commands.sent().forEach(check::checkAnswer);
        assertThat(statuses).as("every memory's status").isEqualTo(check.model.statuses());
    }

    static Map<String, Status> statuses(Ledger ledger) {
        Map<String, Status> statuses = new LinkedHashMap<>();
        String cursor = null;
        do {
            ListMemories.MemoryPage page = ledger.call(new ListMemories(null, null, null, 1_000, cursor));
            page.memories().forEach(memory -> statuses.put(memory.id(), memory.status()));
            cursor = page.next();
        } while (cursor != null);
        return statuses;
    }

    /** Splits the log into the events of each command. A look outside the lineage has a commit of its own. */
    private static List<List<RecordedEvent>> commands(List<RecordedEvent> log) {
        List<List<RecordedEvent>> commands = new ArrayList<>();
        Event previous = null;
        for (RecordedEvent recorded : log) {
            Event event = recorded.event();
            boolean sameBatch = event instanceof MemoryWritten
                    && previous instanceof MemoryWritten
                    && EventCauses.of(event).equals(EventCauses.of(previous));
            if ((EventCauses.of(event).isPresent() && !sameBatch) || event instanceof OutsideSuspectsFound) {
                commands.add(new ArrayList<>(List.of(recorded)));
            } else if (sameBatch
                    || (event instanceof IncidentEvent && !(event instanceof IncidentEvent.LookedOutside))) {
                commands.get(commands.size() - 1).add(recorded);
            }
            previous = event;
        }
        return commands;
    }

    private void replay(List<RecordedEvent> recorded) {
        List<Event> events = recorded.stream().map(RecordedEvent::event).toList();
        if (events.get(0) instanceof OutsideSuspectsFound) {
            model.applyLook(recorded.get(0).at(), events);
            return;
        }
        String mark = EventCauses.of(events.get(0)).orElseThrow();
        SentCommand sent = commands.sent().get(mark);
        assertThat(sent).as("the client that sent %s", mark).isNotNull();
        Object answer = model.apply(
                commands.tenant().keyId(), sent.command(), recorded.get(0).at(), events);
        if (events.get(0) instanceof WriteRefused refused) {
            assertThat(answer).as(mark).isEqualTo(refused.code());
        } else if (sent.command() instanceof WriteMemories && answer instanceof Memories batch) {
            assertThat(events).as("the events of %s", mark).hasSameSizeAs(batch.memories());
        } else {
            assertThat(answer)
                    .as("the model's answer to %s, which the log has", mark)
                    .isNotInstanceOf(RefusalCode.class);
        }
        answers.computeIfAbsent(mark, first -> new ArrayList<>()).add(ComparableReplies.comparable(answer));
    }

    private void checkAnswer(String mark, SentCommand sent) {
        List<Object> logged = answers.getOrDefault(mark, List.of());
        Command<?> command = sent.command();
        // Each attempt at one of these is a new session or sighting. Any other command takes effect once.
        boolean repeats = command instanceof OpenSession || command instanceof ReadSource || command instanceof Recall;
        assertThat(logged.stream().filter(answer -> !(answer instanceof RefusalCode)))
                .as("the times that %s took effect", mark)
                .hasSizeBetween(
                        sent.refused() ? 0 : 1,
                        Math.min(repeats ? Integer.MAX_VALUE : 1, sent.attempts() - (sent.refused() ? 1 : 0)));
        if (sent.refused() && !(command instanceof WriteMemories)) {
            assertThat(model.apply(commands.tenant().keyId(), command, Instant.now(), List.of()))
                    .as("the model's answer to the refused %s", mark)
                    .isInstanceOf(RefusalCode.class);
        } else if (sent.reply() instanceof Incident reply) {
            // The reply tells of the incident as it is after its look or a retry, and other commands come in between.
            Incident first = (Incident) logged.get(0);
            assertThat(reply.id()).isEqualTo(first.id());
            assertThat(reply.quarantined().memories())
                    .containsExactlyInAnyOrderElementsOf(first.quarantined().memories());
            assertThat(reply.quarantined().sources())
                    .containsExactlyInAnyOrderElementsOf(first.quarantined().sources());
            if (sent.attempts() == 1) {
                assertThat(reply.sessions()).containsAll(first.sessions());
                assertThat(reply.suspect().memories())
                        .containsAll(first.suspect().memories());
            }
        } else {
            assertThat(logged)
                    .as("the model's answers to %s", mark)
                    .contains(ComparableReplies.comparable(sent.reply()));
        }
    }
}
