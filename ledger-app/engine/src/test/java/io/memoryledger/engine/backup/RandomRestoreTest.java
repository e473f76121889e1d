package io.memoryledger.engine.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.WithdrawIncident;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.witness.TestInstallation;
import io.memoryledger.engine.witness.TestTenant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded histories, each in a tenant of its own, are cut by one backup at a point of their own. */
class RandomRestoreTest {
    private static final int HISTORIES = 20;
    private static final int STEPS = 70;

    @Test
    void whatTheBackupHasStandsAsItDidBeforeTheLoss(@TempDir Path folder) throws IOException {
        try (TestInstallation installation = new TestInstallation(folder)) {
            List<History> histories = IntStream.range(0, HISTORIES)
                    .mapToObj(seed -> new History(installation, seed))
                    .toList();
            histories.forEach(history -> history.play(history.cut));
            Path backup = installation.backup();
            List<Integer> backedUp = histories.stream()
                    .map(history -> history.read(TenantState::itemCount))
                    .toList();
            histories.forEach(history -> history.play(STEPS - history.cut));
            List<List<String>> expected = histories.stream()
                    .map(history -> history.standing(backedUp.get(history.seed)))
                    .toList();

            for (int restores = 0; restores < 2; restores++) {
                installation.restore(backup, TestDatabase.H2);
                for (History history : histories) {
                    assertThat(history.standing(backedUp.get(history.seed)))
                            .as("seed %d", history.seed)
                            .isEqualTo(expected.get(history.seed));
                }
            }
            assertThat(expected.toString())
                    .contains(
                            "quarantined=true",
                            "suspect=true",
                            "erased=true",
                            "tombstoned=true",
                            "refused=true",
                            "WITHDRAWN");
            assertThat(installation.differences()).isEmpty();
        }
    }

    private static final class History {
        private static final int NAMES = 12;

        final TestInstallation installation;
        final int seed;
        final int cut;
        final Random random;
        final TestTenant client;
        final List<String> memories = new ArrayList<>();
        final List<Incident> incidents = new ArrayList<>();
        String session;

        History(TestInstallation installation, int seed) {
            this.installation = installation;
            this.seed = seed;
            random = new Random(seed);
            cut = 15 + 2 * seed;
            client = installation.newTenant("seed-" + seed);
            session = client.session();
            memories.add(client.note(text(0)));
        }

        void play(int steps) {
            for (int step = 0; step < steps; step++) {
                try {
                    step();
                } catch (LedgerException refused) {
                    assertThat(refused.code()).isNotEqualTo(RefusalCode.UNAVAILABLE);
                    session = refused.code() == RefusalCode.SESSION_COMPROMISED ? client.session() : session;
                }
            }
        }

        private void step() {
            String source = "source-" + random.nextInt(NAMES);
            String text = random.nextBoolean() ? text(random.nextInt(NAMES)) : "short " + random.nextInt();
            Items item = random.nextBoolean() ? Items.ofSources(source) : Items.ofMemories(any(memories));
            int kind = random.nextInt(incidents.isEmpty() ? 10 : 15);
            switch (kind) {
                case 0, 1, 2 -> {
                    session = client.reading(source, text);
                    memories.add(client.write(
                            session, Write.note("about " + random.nextInt()).from(source)));
                }
                case 3, 4, 5 -> memories.add(client.write(session, Write.note(text)));
                case 6 ->
                    memories.add(client.write(
                            session,
                            Write.note(text)
                                    .derivedFrom(
                                            client.call(Recall.of(session, null).atMost(2)).memories().stream()
                                                    .map(Memory::id)
                                                    .toArray(String[]::new))));
                case 7 -> client.erase(item);
                case 8 -> incidents.add(client.call(new OpenIncident(Roots.of(item), "a drill", false)));
                case 9 ->
                    incidents.add(client.call(new OpenIncident(
                            random.nextBoolean()
                                    ? Roots.ofSource(source, 1 + random.nextInt(2))
                                    : Roots.ofSessions(session),
                            "a drill",
                            false)));
                case 10 -> client.call(new WithdrawIncident(any(incidents).id(), "a false alarm"));
                default -> judge(any(incidents), kind - 11);
            }
        }

        private void judge(Incident incident, int verdict) {
            Items among = verdict < 2 ? incident.suspect() : incident.quarantined();
            List<String> ids = verdict < 3 ? among.memories() : among.sources();
            if (!ids.isEmpty()) {
                Items one = verdict < 3 ? Items.ofMemories(any(ids)) : Items.ofSources(any(ids));
                incidents.add(client.call(new GiveVerdicts(
                        incident.id(),
                        verdict == 0 ? one : null,
                        verdict == 1 ? one : null,
                        verdict > 1 ? one : null)));
            }
        }

        List<String> standing(int items) {
            Hasher hasher = installation.node().secret().hasher("seed-" + seed);
            return read(state -> Stream.of(
                            IntStream.rangeClosed(1, items)
                                    .mapToObj(state::item)
                                    .map(item -> "%s quarantined=%s suspect=%s erased=%s"
                                            .formatted(
                                                    item.id(),
                                                    item.quarantined(),
                                                    item.withheld() && !item.quarantined(),
                                                    item.erased())),
                            IntStream.range(0, NAMES).mapToObj(name -> "%d tombstoned=%s refused=%s"
                                    .formatted(
                                            name,
                                            state.isTombstoned("source-" + name),
                                            state.isQuarantinedText(hasher.fingerprint(text(name))))),
                            state.incidents().stream().map(incident -> incident.id() + " " + incident.status()))
                    .flatMap(Function.identity())
                    .toList());
        }

        <T> T read(Function<TenantState, T> question) {
            return installation.node().tenant("seed-" + seed).read(view -> question.apply(view.state()));
        }

        private <T> T any(List<T> among) {
            return among.get(random.nextInt(among.size()));
        }

        private static String text(int name) {
            return "A text that is long enough to have copies, number " + name;
        }
    }
}
