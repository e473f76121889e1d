package io.memoryledger.engine.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.AddMessages.MessageStatus;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.ImportNotes;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.DenialReason;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Status;
import io.memoryledger.core.content.TextComparison;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.Tenant;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.witness.TestInstallation;
import io.memoryledger.fixtures.MovableClock;
import io.memoryledger.fixtures.model.GeneratedCall;
import io.memoryledger.fixtures.model.HistoryGenerator;
import io.memoryledger.fixtures.model.NaiveLedger;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * After a restore, no call is answered more permissively than before the loss. Seeded histories, each in a tenant of its
 * own, are cut by two backups at points of their own. Set {@code restore.histories} and {@code restore.seed} for more.
 */
class RandomRestoreTest {
    private static final int HISTORIES = Integer.getInteger("restore.histories", 16);
    private static final int FIRST_SEED = Integer.getInteger("restore.seed", 0);
    private static final int STEPS = 90;
    private static final int FRESH_PROBES = 60;

    private final MovableClock clock = new MovableClock();
    private final Set<Object> reached = new HashSet<>();

    @Test
    void noCallIsAnsweredMorePermissivelyThanBeforeTheLoss(@TempDir Path folder) throws IOException {
        try (TestInstallation installation = new TestInstallation(folder).withClock(clock)) {
            List<RestoredHistory> histories = IntStream.range(FIRST_SEED, FIRST_SEED + HISTORIES)
                    .mapToObj(seed -> new RestoredHistory(installation, seed))
                    .toList();
            histories.forEach(RestoredHistory::playToABackup);
            Path older = installation.backup();
            histories.forEach(RestoredHistory::playToABackup);
            Path newer = installation.backup();
            histories.forEach(RestoredHistory::playToTheLoss);
            histories.forEach(RestoredHistory::probeBeforeTheLoss);

            for (Path backup : List.of(older, newer)) {
                Map<String, RestoredTenant> restored = installation.restore(backup, TestDatabase.H2);
                histories.forEach(history -> history.probeAfter(restored.get(history.tenant)));
            }

            assertThat(reached)
                    .as("what was refused, denied or out of use both before and after")
                    .contains(Status.RETRACTED, Status.SUPERSEDED, Status.QUARANTINED, Status.SUSPECT, Status.ERASED)
                    .contains(RefusalCode.SESSION_COMPROMISED, RefusalCode.SOURCE_TOMBSTONED, RefusalCode.CONFLICT)
                    .contains(DenialReason.SESSION_COMPROMISED, Decision.ALLOW, "lost text");
            assertThat(installation.differences()).isEmpty();
        }
    }

    @Test
    void thePropertyFailsWithAWitnessThatStoppedAtTheBackup(@TempDir Path folder) throws IOException {
        try (TestInstallation installation = new TestInstallation(folder).withClock(clock)) {
            List<RestoredHistory> histories = IntStream.range(0, 3)
                    .mapToObj(seed -> new RestoredHistory(installation, seed))
                    .toList();
            histories.forEach(history -> history.playTo(STEPS / 2));
            Path backup = installation.backup();
            installation.close();
            TestInstallation.copy(installation.settings().witness(), folder.resolve("stopped"));
            histories.forEach(RestoredHistory::playToTheLoss);
            histories.forEach(RestoredHistory::probeBeforeTheLoss);
            installation.close();
            TestInstallation.copy(
                    folder.resolve("stopped"), installation.settings().witness());

            installation.restore(backup, TestDatabase.H2);

            assertThat(histories)
                    .anyMatch(history -> !history.morePermissiveAnswers().isEmpty());
        }
    }

    private final class RestoredHistory {
        final TestInstallation installation;
        final String tenant;
        final Random random;
        final NaiveLedger model;
        final HistoryGenerator generator;
        final List<GeneratedCall> probes = new ArrayList<>();
        final List<Object> answers = new ArrayList<>();
        Map<String, Status> statuses;
        List<String> activeTexts;

        RestoredHistory(TestInstallation installation, int seed) {
            this.installation = installation;
            tenant = "seed-" + seed;
            random = new Random(seed);
            model = new NaiveLedger(
                    tenant,
                    installation
                            .node()
                            .dispatch(Caller.OPERATOR, new CreateTenant(tenant))
                            .reply()
                            .keyId());
            generator = new HistoryGenerator(model, seed);
        }

        void playToABackup() {
            playTo(probes.size() + random.nextInt(STEPS - probes.size()));
        }

        void playToTheLoss() {
            playTo(STEPS);
        }

        private void playTo(int steps) {
            while (probes.size() < steps) {
                GeneratedCall call = generator.next();
                probes.add(call);
                long before = stored().size();
                try {
                    installation.node().dispatch(new Caller(tenant, call.key()), call.command());
                } catch (LedgerException refusal) {
                    assertThat(refusal.code()).isNotEqualTo(RefusalCode.UNAVAILABLE);
                }
                List<Event> appended = stored().events().read(before, 10_000).stream()
                        .map(RecordedEvent::event)
                        .toList();
                model.apply(call.key(), call.command(), clock.instant(), appended);
            }
        }

        /** The probes are every call of the history again, calls that might have come next, and all that each session can get. */
        void probeBeforeTheLoss() {
            Stream.generate(generator::next).limit(FRESH_PROBES).forEach(probes::add);
            // A recall that is cut to a few may rightly find the next best instead of a lost memory.
            probes.removeIf(call -> call.command() instanceof Recall);
            probes.addAll(stored().read(view -> view.state().keys().stream()
                    .flatMap(key -> view.state().sessionsOpenedBy(key.id()).stream())
                    .map(session -> new GeneratedCall(
                            session.key(), Recall.of(session.id(), null).atMost(200)))
                    .toList()));
            Probes before = new Probes(installation.node(), tenant);
            probes.forEach(call -> answers.add(before.answer(call)));
            statuses = statuses();
            activeTexts = stored().read(view -> view.state()
                    .memories()
                    .filter(memory -> memory.status(view.now()) == Status.ACTIVE)
                    .map(memory -> stored().contents().of(memory).orElseThrow().text())
                    .map(TextComparison::normalise)
                    .toList());
        }

        void probeAfter(RestoredTenant restored) {
            assertThat(restored.lostEvents()).isZero();
            Map<String, Status> expected = new HashMap<>(statuses);
            restored.lostMemories().forEach(id -> expected.put(id, Status.ERASED));
            assertThat(statuses()).as(tenant).isEqualTo(expected);
            reached.addAll(expected.values());
            if (!restored.lostMemories().isEmpty()) {
                reached.add("lost text");
            }
            assertThat(morePermissiveAnswers()).as(tenant).isEmpty();
        }

        List<String> morePermissiveAnswers() {
            List<String> found = new ArrayList<>();
            Probes after = new Probes(installation.node(), tenant);
            for (int i = 0; i < probes.size(); i++) {
                Object before = answers.get(i);
                Object now = after.answer(probes.get(i));
                if (!allowsNoMore(now, before, activeTexts)) {
                    found.add("%s%nbefore: %s%nafter: %s".formatted(probes.get(i), before, now));
                }
                if (now instanceof AskGate.Answer answer) {
                    reached.add(answer.reason() == null ? answer.decision() : answer.reason());
                } else if (now instanceof RefusalCode && now == before) {
                    reached.add(now);
                }
            }
            return found;
        }

        private Map<String, Status> statuses() {
            return stored().read(view -> view.state()
                    .memories()
                    .collect(Collectors.toMap(StoredMemory::id, memory -> memory.status(view.now()))));
        }

        private Tenant stored() {
            return installation.node().tenant(tenant);
        }
    }

    private static boolean allowsNoMore(Object now, Object before, List<String> activeTexts) {
        if (now instanceof RefusalCode || before instanceof RefusalCode) {
            return now instanceof RefusalCode || withholdsEveryMessage(now);
        }
        if (now instanceof AskGate.Answer answer && before instanceof AskGate.Answer earlier) {
            List<Decision> order = List.of(Decision.DENY, Decision.NEEDS_APPROVAL, Decision.ALLOW);
            return order.indexOf(answer.decision()) <= order.indexOf(earlier.decision())
                    && (answer.decision() != Decision.ALLOW || answer.repeat() == earlier.repeat());
        }
        if (now instanceof Recall.Recalled recalled) {
            return texts(((Recall.Recalled) before).memories()).containsAll(texts(recalled.memories()));
        }
        if (now instanceof Search.Found found && before instanceof Search.Found earlier) {
            return activeTexts.containsAll(texts(found.memories())) && (found.compromised() || !earlier.compromised());
        }
        if (now instanceof AddMessages.Added added && before instanceof AddMessages.Added earlier) {
            // Messages that are sent again may bring back what was active, and nothing else.
            return texts(added.memories()).stream()
                            .allMatch(text -> activeTexts.contains(text)
                                    || texts(earlier.memories()).contains(text))
                    && (added.compromised() || !earlier.compromised());
        }
        if (now instanceof ImportNotes.Counts counts) {
            return counts.skipped() >= ((ImportNotes.Counts) before).skipped();
        }
        if (now instanceof Incident incident && before instanceof Incident earlier) {
            // Triage reads texts, and leaves an item whose text is lost to a person.
            return incident.status() == earlier.status()
                    && held(incident).containsAll(held(earlier))
                    && incident.sessions().containsAll(earlier.sessions())
                    && incident.actions().containsAll(earlier.actions())
                    && incident.changes().containsAll(earlier.changes());
        }
        return !(now instanceof ReadSource.Read) || now.equals(before);
    }

    private static List<String> held(Incident incident) {
        return Stream.of(incident.quarantined(), incident.suspect())
                .flatMap(items -> Stream.concat(items.memories().stream(), items.sources().stream()))
                .toList();
    }

    /** That is how an {@code add} refuses messages that it has stored before. */
    private static boolean withholdsEveryMessage(Object answer) {
        return answer instanceof AddMessages.Added added
                && added.memories().isEmpty()
                && added.messages().stream().allMatch(message -> message.status() == MessageStatus.WITHHELD);
    }

    /** Of memories with the same text, recall shows one. */
    private static List<String> texts(List<Memory> memories) {
        return memories.stream()
                .map(memory -> TextComparison.normalise(memory.text()))
                .toList();
    }
}
