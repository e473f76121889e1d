package io.memoryledger.server.claudecode;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.InitPolicy;
import io.memoryledger.api.command.RevokeKey;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.api.query.GetPolicy;
import io.memoryledger.server.cli.ClientOptions;
import io.memoryledger.server.cli.LocalKey;
import io.memoryledger.server.cli.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Puts the ledger's hooks and its MCP server into a Claude Code project, or takes them out. */
@Command(
        description =
                "Add the ledger's hooks and MCP server to a Claude Code project. It takes a running server's admin key.")
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
public final class InstallCommand implements Callable<Integer> {
    private static final List<Permission> PERMISSIONS =
            List.of(Permission.INGEST, Permission.CAPTURE, Permission.RECALL, Permission.ACT);

    @Spec
    private CommandSpec spec;

    @Mixin
    private ClientOptions options = new ClientOptions();

    @Option(names = "--project", paramLabel = "DIR", description = "The project. Default: the current folder.")
    private Path folder = Path.of(".");

    @Option(names = "--subject", paramLabel = "ID", description = "Whose memories the agent uses. Default: me.")
    private String subject = "me";

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description =
                    "The local server's folder, whose keys/admin.key is used if no key is given. Default: ./ledger-data.")
    private Path data = Path.of("ledger-data");

    @Option(names = "--keep-policy", description = "Go on with a policy that lacks the rules of the preset 'coding'.")
    private boolean keepPolicy;

    @Option(names = "--dry-run", description = "Show the change, and make none.")
    private boolean dryRun;

    @Option(names = "--undo", description = "Take the hooks and the MCP server out again, and revoke their key.")
    private boolean undo;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (options.json()) {
            throw new ParameterException(spec.commandLine(), "This command prints a diff, and has no --json");
        }
        ClaudeProject project = new ClaudeProject(folder);
        if (undo) {
            uninstall(project);
        } else {
            install(project);
        }
        return 0;
    }

    private void install(ClaudeProject project) throws IOException, InterruptedException {
        String url = options.url().replaceFirst("/+$", "");
        Ledger admin = admin();
        project.requireSafeToInstall(url);
        boolean setsPreset = needsPreset(admin);
        Optional<String> working = project.installedKey().filter(key -> works(admin, key));
        // Planning first refuses a damaged file while nothing has changed yet.
        project.install(url, working.orElse("key-new.secret"));
        if (!dryRun) {
            if (setsPreset) {
                admin.call(new InitPolicy(InitPolicy.Preset.CODING, false, false));
            }
            if (working.isEmpty()) {
                project.install(
                        url,
                        admin.call(new CreateKey("claude-code", PERMISSIONS, subject))
                                .key());
            }
            project.write();
        }
        show(project);
        if (setsPreset) {
            say(dryRun ? "The policy would become the preset 'coding'." : "The policy is now the preset 'coding'.");
        }
        if (!dryRun) {
            say("Start Claude Code again in that folder. While the ledger at " + url
                    + " is down, no prompt or tool call goes through. To take this back, add --undo.");
            project.installedKey().filter(old -> working.isEmpty()).ifPresent(this::revoke);
        }
    }

    /** The hooks block the agent while the server is down, so taking them out must not need it. */
    private void uninstall(ClaudeProject project) throws IOException {
        project.uninstall();
        if (!dryRun) {
            project.write();
        }
        show(project);
        if (!dryRun) {
            project.installedKey().ifPresent(this::revoke);
        }
    }

    /** A policy that is in use serves other agents too, so only a new ledger's is replaced. */
    private boolean needsPreset(Ledger admin) {
        Policy current = admin.call(new GetPolicy());
        Policy preset = admin.call(new InitPolicy(InitPolicy.Preset.CODING, false, true));
        if (keepPolicy
                || current.actions().entrySet().containsAll(preset.actions().entrySet())) {
            return false;
        }
        if (!current.equals(Policy.INITIAL)) {
            throw RefusalCode.CONFLICT.because(
                    "the tenant's policy lacks the rules for Claude Code's tools. Replace it with"
                            + " 'ledger policy init --preset coding --replace', use another tenant's key, or give --keep-policy");
        }
        return true;
    }

    private boolean works(Ledger admin, String key) {
        try {
            GetCaller.Identity installed = LedgerClient.of(options.url(), key).call(new GetCaller());
            return subject.equals(installed.subject())
                    && installed.permissions().containsAll(PERMISSIONS)
                    && installed.tenant().equals(admin.call(new GetCaller()).tenant());
        } catch (LedgerException refusal) {
            if (refusal.code() != RefusalCode.UNAUTHENTICATED) {
                throw refusal;
            }
            return false;
        }
    }

    /** A cloned project can bring a key file with any id in it, so a key is revoked only on proof that it is the one held. */
    private void revoke(String key) {
        String id = key.substring(0, key.indexOf('.'));
        try {
            String proven = LedgerClient.of(options.url(), key)
                    .withAttempts(1)
                    .call(new GetCaller())
                    .key();
            admin().call(new RevokeKey(proven));
            say("Revoked the key " + proven + ".");
        } catch (LedgerException | ParameterException e) {
            say("The earlier key was not revoked: " + e.getMessage()
                    + "\nIf its ledger still has it, run: ledger key revoke " + id);
        }
    }

    private void show(ClaudeProject project) {
        project.changes().forEach(this::say);
        if (project.changes().isEmpty()) {
            say("No file needs a change.");
        } else if (dryRun) {
            say("This was a dry run, and nothing was changed.");
        }
    }

    private Ledger admin() {
        return options.client(() -> LocalKey.read(data, "admin.key", options.url()));
    }

    private void say(String text) {
        spec.commandLine().getOut().println(Terminal.lines(text));
    }
}
