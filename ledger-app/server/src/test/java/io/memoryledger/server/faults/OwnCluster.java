package io.memoryledger.server.faults;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.memoryledger.engine.node.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** A PostgreSQL cluster on loopback that one test may stop and crash. It needs Debian's {@code postgresql}. */
final class OwnCluster implements AutoCloseable {
    private static final Path INSTALLED = Path.of("/usr/lib/postgresql");
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    private final Path programs;
    private final Path data;
    private final int port;

    OwnCluster() throws IOException {
        assumeTrue(
                !System.getProperty("ledger.postgres", "").isBlank() && Files.isDirectory(INSTALLED),
                "set ledger.postgres, and install PostgreSQL's programs under " + INSTALLED + ", to run this");
        try (Stream<Path> versions = Files.list(INSTALLED);
                ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            programs = versions.max(Comparator.naturalOrder()).orElseThrow().resolve("bin");
            port = free.getLocalPort();
        }
        data = owned(Files.createTempDirectory("ledger-cluster"));
        Programs.run(command("initdb", "--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8"));
        start();
    }

    String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=postgres";
    }

    /** The URL of a new database whose tables are in this folder. The write-ahead log stays with the cluster. */
    String databaseIn(Path folder) throws IOException {
        TestDatabase.execute(url(), "CREATE TABLESPACE apart LOCATION '" + owned(Files.createDirectory(folder)) + "'");
        TestDatabase.execute(url(), "CREATE DATABASE apart TABLESPACE apart");
        return url().replace("/postgres?", "/apart?");
    }

    void start() {
        Programs.run(command(
                "pg_ctl",
                "start",
                "--wait",
                "--log=" + data.resolve("log"),
                "--options=-p " + port + " -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"));
    }

    /** {@code fast} ends the sessions and shuts down cleanly; {@code immediate} is a crash. */
    void stop(String mode) {
        Programs.run(command("pg_ctl", "stop", "--wait", "--mode=" + mode));
    }

    private static Path owned(Path folder) throws IOException {
        return ROOT
                ? Files.setOwner(
                        folder,
                        folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"))
                : folder;
    }

    private List<String> command(String program, String... arguments) {
        // PostgreSQL refuses to run as root.
        List<String> command = new ArrayList<>(ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
        command.add(programs.resolve(program).toString());
        command.add("--pgdata=" + data);
        command.addAll(List.of(arguments));
        return command;
    }

    @Override
    public void close() throws IOException {
        if (Files.exists(data.resolve("postmaster.pid"))) {
            stop("immediate");
        }
        FileSystemUtils.deleteRecursively(data);
    }
}
