package io.memoryledger.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.server.cli.Guide;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The real script, in a checkout whose Maven and Java are stand-ins that note how they were called. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    @TempDir
    Path folder;

    private Path checkout;
    private Path source;
    private Path jar;

    @BeforeEach
    void checkOut() throws IOException {
        checkout = Files.createDirectories(folder.toRealPath().resolve("my checkout"));
        source = Files.createFile(
                Files.createDirectories(checkout.resolve("ledger-api/src/main")).resolve("A.java"));
        jar = Files.createDirectories(checkout.resolve("ledger-app/server/target"))
                .resolve("ledger.jar");
        Files.copy(Guide.ROOT.resolve("ledger"), checkout.resolve("ledger"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.createSymbolicLink(folder.resolve("link"), Path.of("my checkout/ledger"));
        script("mvn", """
                echo "built" | tee -a ../builds
                [ ! -e ../broken ] && sleep 0.2 && case "$*" in
                  *ledger-app/lab*) mkdir -p ledger-app/lab/target && touch ledger-app/lab/target/ledger-lab.jar ;;
                  *) touch ledger-app/server/target/ledger.jar ;;
                esac
                """);
        script("java", """
                case "$*" in
                  *--destination*) for last; do :; done; mkdir "$last" ;;
                  *ClassArchiveRun) touch loaded.list ;;
                  *-Xshare:dump*) touch classes.jsa ;;
                  *) printf '%s\\n' "pid=$$" "locale=$LC_ALL" "$@" ;;
                esac
                """);
    }

    @Test
    void twoAtOnceShareOneBuildAndEachBecomesTheJvm() throws Exception {
        Process other = start("whoami");
        Process server = start("serve");
        assertThat(output(other)).startsWith("pid=" + other.pid());
        assertThat(output(server)).startsWith("pid=" + server.pid()).doesNotContain("-XX:TieredStopAtLevel=1");

        Process client = start("recall", "a  b", "*");
        assertThat(output(client))
                .startsWith("pid=" + client.pid())
                .anyMatch(line -> line.matches("locale=.*UTF-8"))
                .contains(
                        "-XX:TieredStopAtLevel=1",
                        "-XX:SharedArchiveFile=" + jar.resolveSibling("fast-start/classes.jsa"))
                .endsWith(
                        "-Xmx1g",
                        "-Dglob=*",
                        "-jar",
                        jar.resolveSibling("fast-start/ledger.jar").toString(),
                        "recall",
                        "a  b",
                        "*");
        assertThat(builds()).isOne();
    }

    @Test
    void itBuildsOnlyWhenASourceIsNewerThanTheJarOrIsGone() throws Exception {
        Files.createFile(jar);
        output(start("serve"));
        assertThat(builds()).isZero();

        age(jar, 60);
        age(source.getParent(), 120);
        output(start("whoami"));
        assertThat(output(start("whoami"))).as("the unpacked copy is stale").endsWith(jar.toString(), "whoami");
        assertThat(builds()).isOne();

        age(jar, 60);
        Files.delete(source);
        output(start("whoami"));
        assertThat(builds()).isEqualTo(2);
    }

    @Test
    void theLabsCommandsRunFromTheLabsJar() throws Exception {
        String lab = checkout.resolve("ledger-app/lab/target/ledger-lab.jar").toString();
        assertThat(output(start("trial"))).endsWith(lab, "trial");
        assertThat(output(start("help", "bench"))).endsWith(lab, "help", "bench");
        assertThat(output(start("whoami"))).endsWith(jar.toString(), "whoami");
    }

    @Test
    void aFailedBuildRunsNothingAndADeadLaunchersLockIsTakenOver() throws Exception {
        Path broken = Files.createFile(folder.resolve("broken"));
        Process failed = start("whoami");
        assertThat(failed.waitFor()).isOne();
        assertThat(failed.getInputStream()).isEmpty();

        Files.delete(broken);
        Files.createSymbolicLink(checkout.resolve("target/launcher.lock"), Path.of(Long.toString(failed.pid())));
        assertThat(output(start("whoami"))).endsWith("whoami");
    }

    private Process start(String... args) throws IOException {
        var command = new ProcessBuilder(
                Stream.concat(Stream.of("./link"), Stream.of(args)).toList());
        command.environment()
                .putAll(Map.of(
                        "JAVA_HOME",
                        folder.toString(),
                        "PATH",
                        folder.resolve("bin") + ":" + System.getenv("PATH"),
                        "LC_ALL",
                        "POSIX",
                        "LEDGER_JAVA_OPTS",
                        "-Xmx1g -Dglob=*"));
        return command.directory(folder.toFile()).start();
    }

    private static List<String> output(Process process) throws Exception {
        int status = process.onExit().get(1, TimeUnit.MINUTES).exitValue();
        assertThat(status)
                .as(new String(process.getErrorStream().readAllBytes(), UTF_8))
                .isZero();
        return process.inputReader(UTF_8).lines().toList();
    }

    private int builds() throws IOException {
        return Files.exists(folder.resolve("builds"))
                ? Files.readAllLines(folder.resolve("builds")).size()
                : 0;
    }

    private void script(String name, String body) throws IOException {
        Path file =
                Files.writeString(Files.createDirectories(folder.resolve("bin")).resolve(name), "#!/bin/sh\n" + body);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private static void age(Path file, int seconds) throws IOException {
        Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(seconds)));
    }
}
