package io.memoryledger.lab.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.memoryledger.api.Json;
import io.memoryledger.lab.LabMain;
import io.memoryledger.server.cli.CommandTree;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void replaysRealHistoriesAndSurvivesAQuarantineAndARestart() {
        String data = System.getProperty("ledger.data", "");
        assumeTrue(!data.isBlank(), "set ledger.data to the public data folder to replay RealMem");

        int status = run("bench", "replay", data, "--embeddings", "off", "--conversations", "12", "--json");

        assertThat(status).as(err.toString()).isZero();
        ReplayReport report = Json.STRICT.readValue(out.toString(), ReplayReport.class);
        assertThat(report.all().questions()).isPositive();
        assertThat(report.all().recallAt10()).isGreaterThan(0.38);
        assertThat(report.quarantine().quarantined()).isPositive();
        assertThat(report.quarantine().leaked()).isZero();
        assertThat(report.quarantine().returned())
                .isPositive()
                .isEqualTo(report.quarantine().others());
    }

    @Test
    void throughAddAndSearchAnIncidentOnAToolWithholdsOnlyWhatTheAssistantSaid() {
        String data = System.getProperty("ledger.data", "");
        assumeTrue(!data.isBlank(), "set ledger.data to the public data folder to replay RealMem");

        assertThat(captured(data, "user").toolIncidents().most()).isZero();
        assertThat(captured(data, "user,assistant").toolIncidents().most()).isPositive();
    }

    private CaptureReport captured(String data, String roles) {
        out.getBuffer().setLength(0);
        assertThat(run(
                        "bench",
                        "replay",
                        data,
                        "--embeddings",
                        "off",
                        "--conversations",
                        "2",
                        "--capture",
                        roles,
                        "--json"))
                .as(err.toString())
                .isZero();
        CaptureReport report = Json.STRICT.readValue(out.toString(), CaptureReport.class);
        assertThat(report.captured().memories()).isPositive();
        assertThat(report.toolIncidents().incidents()).isPositive();
        return report;
    }

    @Test
    void namesAFolderWithNoHistories(@TempDir Path empty) {
        assertThat(run("bench", "replay", empty.toString())).isOne();
        assertThat(err.toString()).contains("holds no RealMem");
    }

    @Test
    void anUnknownEmbedderIsWrongUsage() {
        assertThat(run("bench", "replay", ".", "--embeddings", "locale")).isEqualTo(2);
        assertThat(err.toString()).contains("local, off, or an http");
    }

    private int run(String... arguments) {
        return CommandTree.run(LabMain.SUBCOMMANDS, new PrintWriter(out), new PrintWriter(err), arguments);
    }
}
