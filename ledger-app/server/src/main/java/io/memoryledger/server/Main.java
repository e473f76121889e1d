package io.memoryledger.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.server.audit.AuditExportCommand;
import io.memoryledger.server.audit.CheckCommand;
import io.memoryledger.server.audit.SubjectExportCommand;
import io.memoryledger.server.audit.VerifyCommand;
import io.memoryledger.server.backup.BackupCommand;
import io.memoryledger.server.backup.RestoreCommand;
import io.memoryledger.server.claudecode.HookCommand;
import io.memoryledger.server.claudecode.InstallCommand;
import io.memoryledger.server.cli.CommandTree;
import io.memoryledger.server.cli.Subcommand;
import io.memoryledger.server.demo.DemoCommand;
import io.memoryledger.server.imports.ExportCommand;
import io.memoryledger.server.imports.ImportCommand;
import io.memoryledger.server.mcp.McpCommand;
import io.memoryledger.server.serve.ServeCommand;
import io.memoryledger.server.storage.CompactCommand;
import io.memoryledger.server.storage.ConfirmGoneCommand;
import io.memoryledger.server.storage.FetchModelCommand;
import io.memoryledger.server.storage.MigrateCommand;
import io.memoryledger.server.storage.RebuildCommand;
import io.memoryledger.server.storage.SecretsCommand;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.List;

/** The {@code ledger} command. */
public final class Main {
    /** The commands that are more than one call of the API. A lambda, unlike {@code X::new}, loads no class early. */
    public static final List<Subcommand> SUBCOMMANDS = List.of(
            new Subcommand("demo", "Play two attacks: poison, denial and recovery.", () -> new DemoCommand()),
            new Subcommand("serve", "Run the server.", () -> new ServeCommand()),
            new Subcommand("mcp", "Serve MCP on standard input and output.", () -> new McpCommand()),
            new Subcommand(
                    "install claude-code",
                    "Add the hooks and the MCP server to a project.",
                    () -> new InstallCommand()),
            new Subcommand("hook claude-code", "Answer a hook event on standard input.", () -> new HookCommand()),
            new Subcommand(
                    "rebuild", "Make the index and snapshots again from the events.", () -> new RebuildCommand()),
            new Subcommand("compact", "Give back the room that deleted rows take.", () -> new CompactCommand()),
            new Subcommand(
                    "confirm-gone",
                    "Stop erasures waiting for what you have destroyed.",
                    () -> new ConfirmGoneCommand()),
            new Subcommand("fetch-model", "Download an embedding model or a reranker.", () -> new FetchModelCommand()),
            new Subcommand("migrate", "Bring a PostgreSQL database's schema up to date.", () -> new MigrateCommand()),
            new Subcommand("secrets", "Make a new ledger's secrets, to mount read-only.", () -> new SecretsCommand()),
            new Subcommand("import", "Bring a file of memories in for a subject.", () -> new ImportCommand()),
            new Subcommand(
                    "audit export", "Write the tenant's events with their checkpoint.", () -> new AuditExportCommand()),
            new Subcommand(
                    "subject export",
                    "Write everything that is held on a subject, as JSON.",
                    () -> new SubjectExportCommand()),
            new Subcommand("audit verify", "Check an export with no server.", () -> new VerifyCommand()),
            new Subcommand(
                    "check", "Compare a stopped ledger with its witness and a fresh replay.", () -> new CheckCommand()),
            new Subcommand("backup", "Back a running ledger up.", () -> new BackupCommand()),
            new Subcommand("restore", "Bring a backup into an empty database.", () -> new RestoreCommand()),
            new Subcommand("export", "Write a subject's active memories as JSON Lines.", () -> new ExportCommand()),
            new Subcommand("bench", "Measure speed, scale and recall beside their baselines.", () -> new InTheLab()),
            new Subcommand(
                    "bench replay", "Measure recall and a recovery on RealMem's histories.", () -> new InTheLab()),
            new Subcommand(
                    "trial",
                    "Measure poisoning and recovery, with a stand-in or your own model.",
                    () -> new InTheLab()));

    private Main() {}

    public static void main(String[] args) {
        runAndExit(SUBCOMMANDS, args);
    }

    /** Runs one of these commands, or a call of the API, as the whole process. */
    public static void runAndExit(List<Subcommand> subcommands, String[] args) {
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
        System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
        System.exit(CommandTree.run(
                subcommands, new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8), args));
    }

    /** Runs one command to its end. Answers 0 if it was done, 1 if it was refused or failed, and 2 for wrong usage. */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        return CommandTree.run(SUBCOMMANDS, out, err, args);
    }
}
