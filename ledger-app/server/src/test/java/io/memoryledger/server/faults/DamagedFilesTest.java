package io.memoryledger.server.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Write;
import io.memoryledger.engine.node.TestNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

/** Damages the index or a snapshot while the node is stopped. {@code faults.damages} says how often. */
class DamagedFilesTest {
    private static final String BYSTANDER = "dee";
    private static final int DAMAGES = RunCounts.count("damages", 8);
    private static final List<String> FOLDERS = List.of("snapshots", "index");

    private enum Damage {
        FLIPPED_BIT,
        CUT_SHORT,
        DELETED,
        FROM_BEFORE_THE_INCIDENTS
    }

    private final Random random = new Random(RunCounts.SEED);

    @TempDir
    Path data;

    @TempDir
    Path stale;

    @Test
    void theNodeRebuildsAndAnswersAsBefore() {
        try (TestNode node = TestNode.in(data)) {
            SentCommands sent = new SentCommands(node.newTenant());
            String early = sent.accepted(node::as, OpenSession.of("ana")).id();
            sent.send(node::as, new WriteMemories(early, List.of(Write.note(Workload.QUERY + " poison"))));
            sent.send(node::as, Recall.of(early, Workload.QUERY));
            node.restartAfter(() -> FOLDERS.forEach(folder -> copy(data.resolve(folder), stale.resolve(folder))));
            try (Workload workload = new Workload(sent, List.of(node::as), RunCounts.SEED)) {
                workload.awaitAnswers(150);
            }
            sent.accepted(node::as, new OpenIncident(Roots.ofSessions(early), "poison", false));
            // The workload's incidents may have reached all of its own notes.
            String late = sent.accepted(node::as, new OpenSession(BYSTANDER, List.of("late"), List.of()))
                    .id();
            sent.accepted(node::as, new WriteMemories(late, List.of(Write.note(Workload.QUERY + " paid"))));
            Set<String> recallable = recallable(node, sent, "before");
            assertThat(recallable).isNotEmpty();

            for (int i = 0; i < DAMAGES; i++) {
                String folder = FOLDERS.get(i % 2);
                Damage damage = Damage.values()[i / 2 % Damage.values().length];
                node.restartAfter(() -> damage(folder, damage));

                assertThat(recallable(node, sent, "after " + i))
                        .as("recall with %s %s", folder, damage)
                        .isEqualTo(recallable);
                HistoryCheck.check(sent, node::as);
            }
            RunCounts.report(DAMAGES + " damages");
        }
    }

    private static Set<String> recallable(TestNode node, SentCommands sent, String name) {
        Set<String> found = new TreeSet<>();
        for (String subject :
                Stream.concat(Workload.SUBJECTS.stream(), Stream.of(BYSTANDER)).toList()) {
            String session = sent.accepted(node::as, new OpenSession(subject, List.of(name, subject), List.of()))
                    .id();
            sent.accepted(node::as, Recall.of(session, Workload.QUERY).atMost(200))
                    .memories()
                    .forEach(memory -> found.add(memory.id()));
        }
        return found;
    }

    /** Every tenant has files of its own, so one is damaged in each folder that has any. */
    private void damage(String folder, Damage damage) {
        try (Stream<Path> walk = Files.walk(data.resolve(folder))) {
            Map<Path, List<Path>> byFolder = walk.filter(
                            file -> Files.isRegularFile(file) && file.toFile().length() > 0)
                    .sorted()
                    .collect(Collectors.groupingBy(file -> folder.equals("index") ? file.getParent() : file));
            assertThat(byFolder).isNotEmpty();
            for (List<Path> files : byFolder.values()) {
                Path file = files.get(random.nextInt(files.size()));
                byte[] bytes = Files.readAllBytes(file);
                int at = random.nextInt(bytes.length);
                bytes[at] ^= (byte) (1 << random.nextInt(8));
                switch (damage) {
                    case FLIPPED_BIT -> Files.write(file, bytes);
                    case CUT_SHORT -> Files.write(file, Arrays.copyOf(bytes, at));
                    case DELETED -> Files.delete(file);
                    case FROM_BEFORE_THE_INCIDENTS -> {
                        copy(stale.resolve(folder), data.resolve(folder));
                        return;
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void copy(Path from, Path to) {
        try {
            FileSystemUtils.deleteRecursively(to);
            FileSystemUtils.copyRecursively(from, to);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
