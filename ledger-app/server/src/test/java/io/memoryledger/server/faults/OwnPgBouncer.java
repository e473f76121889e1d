package io.memoryledger.server.faults;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.memoryledger.engine.node.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.springframework.util.FileSystemUtils;

/** PgBouncer in transaction mode, in front of a test's own cluster. It needs Debian's {@code pgbouncer}. */
final class OwnPgBouncer implements AutoCloseable {
    private static final Path PROGRAM = Path.of("/usr/sbin/pgbouncer");

    private final int port = OwnCluster.freePort();
    private final Path folder;
    private final Process process;

    OwnPgBouncer(OwnCluster cluster) throws IOException {
        assumeTrue(Files.isExecutable(PROGRAM), "install " + PROGRAM + " to run this");
        folder = OwnCluster.owned(Files.createTempDirectory("ledger-pgbouncer"));
        // Taking the sessions in turn shows at once whatever was left in one of them.
        Path settings = Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                postgres = host=127.0.0.1 port=%d user=postgres
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = any
                pool_mode = transaction
                server_round_robin = 1
                server_login_retry = 1
                """.formatted(cluster.port(), port));
        List<String> command = new ArrayList<>(List.of(PROGRAM.toString(), "--quiet", settings.toString()));
        if (OwnCluster.ROOT) {
            command.add(1, "--user=postgres");
        }
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        await().atMost(SentCommands.TIMEOUT)
                .ignoreExceptions()
                .untilAsserted(() -> TestDatabase.execute(url(), "SELECT 1"));
    }

    String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=postgres";
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        FileSystemUtils.deleteRecursively(folder);
    }
}
