package io.memoryledger.server.faults;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.TestNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

/** Fills a small real file system under a busy node. {@code faults.fills} says how often. */
class FullDiskTest {
    private static final int FILLS = RunCounts.count("fills", 2);

    @TempDir
    Path disk;

    private final Random random = new Random(RunCounts.SEED);
    private boolean mounted;

    @BeforeEach
    void mount() {
        mounted = Programs.failureOf(List.of("mount", "-t", "tmpfs", "-o", "size=128m", "tmpfs", disk.toString()))
                .isEmpty();
        assumeTrue(mounted, "this needs the right to mount a tmpfs");
    }

    @AfterEach
    void unmount() {
        if (mounted) {
            Programs.run(List.of("umount", "--lazy", disk.toString()));
        }
    }

    @Test
    void onH2CallsAreRefusedWhileItIsFullAndNothingAcknowledgedIsLost() throws IOException {
        for (int fill = 1; fill <= FILLS; fill++) {
            // A young database has no free room inside its file to go on in.
            Path data = disk.resolve("data");
            fillUnder(NodeSettings.in(data), "H2 " + fill);
            FileSystemUtils.deleteRecursively(data);
        }
    }

    @Test
    void theSameHoldsForTheDiskOfPostgresTables(@TempDir Path data) throws IOException {
        try (OwnCluster cluster = new OwnCluster()) {
            NodeSettings settings = NodeSettings.in(data).withDatabase(cluster.databaseIn(disk.resolve("tables")));
            for (int fill = 1; fill <= FILLS; fill++) {
                fillUnder(settings, "PostgreSQL " + fill);
            }
        }
    }

    private void fillUnder(NodeSettings settings, String round) throws IOException {
        try (TestNode node = new TestNode(settings)) {
            SentCommands sent = new SentCommands(node.newTenant());
            try (Workload workload = new Workload(sent, List.of(node::as), random.nextLong())) {
                workload.awaitAnswers(10 + random.nextInt(100));
                Path ballast = fill();
                try {
                    workload.awaitFailure();
                    workload.awaitFailure();
                } finally {
                    Files.delete(ballast);
                }
                workload.awaitAnswers(30);
            }

            HistoryCheck.check(sent, node::as);
            node.restart();
            HistoryCheck.check(sent, node::as);
            RunCounts.report("full disk, " + round + ": " + sent.unavailable() + " attempts refused, "
                    + sent.sent().size() + " commands checked");
        }
    }

    private Path fill() {
        Path ballast = disk.resolve("ballast");
        assertThatThrownBy(() -> {
                    try (OutputStream out = Files.newOutputStream(ballast)) {
                        for (byte[] block = new byte[1 << 20]; ; ) {
                            out.write(block);
                        }
                    }
                })
                .isInstanceOf(IOException.class);
        return ballast;
    }
}
