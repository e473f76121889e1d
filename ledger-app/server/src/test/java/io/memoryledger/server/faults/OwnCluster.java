package io.memoryledger.server.faults;

import static org.awaitility.Awaitility.await;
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
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.util.FileSystemUtils;

/** A PostgreSQL cluster on loopback that one test may stop and crash. It needs Debian's {@code postgresql}. */
final class OwnCluster implements AutoCloseable {
    private static final Path INSTALLED = Path.of("/usr/lib/postgresql");
    static final boolean ROOT = System.getProperty("user.name").equals("root");

    private final Path programs;
    private final Path data;
    private final int port;

    OwnCluster() throws IOException {
        this(null);
    }

    private OwnCluster(OwnCluster primary) throws IOException {
        assumeTrue(
                !System.getProperty("ledger.postgres", "").isBlank() && Files.isDirectory(INSTALLED),
                "set ledger.postgres, and install PostgreSQL's programs under " + INSTALLED + ", to run this");
        try (Stream<Path> versions = Files.list(INSTALLED)) {
            programs = versions.max(Comparator.naturalOrder()).orElseThrow().resolve("bin");
        }
        port = freePort();
        data = owned(Files.createTempDirectory("ledger-cluster"));
        Programs.run(
                primary == null
                        ? command("initdb", "--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8")
                        : command(
                                "pg_basebackup",
                                "--no-sync",
                                "--checkpoint=fast",
                                "--write-recovery-conf",
                                "--host=127.0.0.1",
                                "--port=" + primary.port,
                                "--username=postgres"));
        start();
    }

    /** A running copy, which this cluster's commits wait for from now on. */
    OwnCluster synchronousStandby() throws IOException {
        OwnCluster standby = new OwnCluster(this);
        set("synchronous_standby_names", "*");
        await().atMost(SentCommands.TIMEOUT).until(() -> count("pg_stat_replication WHERE sync_state = 'sync'") == 1);
        return standby;
    }

    void promote() {
        Programs.run(command("pg_ctl", "promote", "--wait"));
    }

    void set(String setting, String value) {
        TestDatabase.execute(url(), "ALTER SYSTEM SET " + setting + " = '" + value + "'");
        Programs.run(command("pg_ctl", "reload"));
    }

    int count(String rows) {
        return new JdbcTemplate(new DriverManagerDataSource(url()))
                .queryForObject("SELECT COUNT(*) FROM " + rows, Integer.class);
    }

    int port() {
        return port;
    }

    static int freePort() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        }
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

    static Path owned(Path folder) throws IOException {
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
