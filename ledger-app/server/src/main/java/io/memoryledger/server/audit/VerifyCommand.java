package io.memoryledger.server.audit;

import io.memoryledger.api.Json;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.ExportVerifier;
import io.memoryledger.api.proof.ProofFiles;
import io.memoryledger.api.proof.SignedNote;
import io.memoryledger.api.proof.VerificationException;
import io.memoryledger.api.proof.VerifiedExport;
import io.memoryledger.api.proof.VerifierKey;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.node.ObjectNode;

/** {@code ledger audit verify}. */
@CommandLine.Command(sortOptions = false, abbreviateSynopsis = true)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class VerifyCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A file from 'ledger audit export'.")
    private Path file;

    @Option(
            names = "--verifier-key",
            paramLabel = "KEY",
            required = true,
            description = "Required. The server's verifier key, or a file that holds it.")
    private String key;

    @Option(
            names = "--checkpoint",
            paramLabel = "FILE",
            description = "A checkpoint that you kept earlier, which the export must extend.")
    private @Nullable Path checkpoint;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        VerifiedExport export;
        try {
            export = verify();
        } catch (VerificationException e) {
            if (json) {
                ObjectNode failure =
                        Json.STRICT.createObjectNode().put("verified", false).put("detail", e.getMessage());
                e.sequence().ifPresent(sequence -> failure.put("sequence", sequence));
                out.println(failure);
            }
            throw e;
        }
        Checkpoint head = export.checkpoint();
        if (json) {
            out.println(Json.STRICT
                    .createObjectNode()
                    .put("verified", true)
                    .put("origin", head.origin())
                    .put("events", head.size())
                    .put("root", head.root().base64())
                    .put("texts", export.texts()));
        } else {
            out.println("Verified " + head.size() + " events of " + head.origin() + ", " + export.texts()
                    + " of them with text.");
            out.println("Root: " + head.root());
            out.println(
                    checkpoint == null
                            ? "To rule out a history that the server itself rewrote, give --checkpoint one that you kept earlier."
                            : "It extends the earlier checkpoint.");
        }
        return 0;
    }

    private VerifiedExport verify() throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + " is a folder, and not an export");
        }
        boolean inFile = !key.contains("+") || new File(key).isFile();
        if (inFile && !new File(key).exists()) {
            // Not quoted: it may be a secret given by mistake.
            throw new IOException(
                    "--verifier-key is neither a key of the form <name>+<8 hex digits>+<base64> nor a file");
        }
        VerifierKey verifier = inFile ? ProofFiles.readVerifierKey(Path.of(key)) : VerifierKey.parse(key.strip());
        SignedNote earlier = checkpoint == null ? null : ProofFiles.readCheckpoint(checkpoint);
        try (InputStream export = Files.newInputStream(file)) {
            return ExportVerifier.verify(export, verifier, earlier);
        }
    }
}
