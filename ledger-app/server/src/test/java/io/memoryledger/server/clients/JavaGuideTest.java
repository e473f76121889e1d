package io.memoryledger.server.clients;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.Permission;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.Extract;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Write;
import io.memoryledger.server.cli.Cli;
import io.memoryledger.server.cli.Guide;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaGuideTest {
    /** The second application has none of the server, its rules or Spring. */
    private static final String NEEDED = ".*(ledger-api|axon|jackson|slf4j-api|reactive-streams|/h2-).*";

    private final Cli tenant = Cli.ofNewTenant();
    private final String url = tenant.url();
    private final String key = tenant.key();

    @TempDir
    Path folder;

    @Test
    void theGuideShowsTheTestedCode() {
        new Guide("java.md").assertJavaIsIn(JavaGuideTest.class, AxonApplication.class);
    }

    @Test
    void thePlainClientWritesAndRecalls() {
        Ledger ledger = LedgerClient.of(url, key);

        ledger.call(RegisterSource.of("ticket-42", "The charge appears twice.").via("email"));
        String session = ledger.call(OpenSession.of("ana")).id();
        ledger.call(new ReadSource(session, "ticket-42"));
        ledger.call(
                new WriteMemory(session, Write.note("Ana was charged twice.").from("ticket-42")));

        Recall.Recalled recalled = ledger.call(Recall.of(session, "charged"));

        assertThat(recalled.context()).contains("Ana was charged twice.", "ticket-42");
    }

    @Test
    void anAxonApplicationInItsOwnJvmCallsTheLedgerAndResumesItsEventsFromItsToken() throws Exception {
        Ledger ledger = tenant.client();
        String responder = ledger.call(new CreateKey("service", List.of(Permission.RESPOND, Permission.AUDIT), null))
                .key();
        String first = plant(ledger, "first");
        String whileStopped = plant(ledger, "second");
        String last = plant(ledger, "third");

        assertThat(runApplication(responder, "first", 1))
                .containsExactlyInAnyOrder("quarantined note of first", "refused forbidden", "dropped " + first);
        ledger.call(new OpenIncident(Roots.of(Items.ofSources("second")), "Poison", false));
        assertThat(runApplication(responder, "third", 2))
                .filteredOn(line -> line.startsWith("dropped"))
                .containsExactly("dropped " + whileStopped, "dropped " + last);
    }

    private static String plant(Ledger ledger, String source) {
        ledger.call(RegisterSource.of(source, "text of " + source));
        return ledger.call(new Extract("ana", source, List.of(Write.note("note of " + source))))
                .memories()
                .get(0)
                .id();
    }

    private List<String> runApplication(String responder, String source, int drops) throws Exception {
        String classPath = Stream.concat(
                        Stream.of(Path.of(getClass()
                                        .getProtectionDomain()
                                        .getCodeSource()
                                        .getLocation()
                                        .toURI())
                                .toString()),
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                                .filter(entry -> entry.matches(NEEDED) && !entry.contains("springframework")))
                .collect(Collectors.joining(File.pathSeparator));
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        classPath,
                        AxonApplication.class.getName(),
                        url,
                        responder,
                        "jdbc:h2:" + folder.resolve("tokens") + ";DB_CLOSE_DELAY=-1",
                        source,
                        Integer.toString(drops))
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertThat(process.onExit().get(3, TimeUnit.MINUTES).exitValue())
                    .as(Files.readString(err))
                    .isZero();
            return Files.readAllLines(out);
        } finally {
            process.destroyForcibly();
        }
    }
}
