package io.memoryledger.server.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.ImportNotes;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.proof.Sha256;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sends a file's notes to a ledger, in batches that are bounded by count and by size. */
final class FileImport {
    private static final int BATCH_NOTES = 500;
    private static final int BATCH_BYTES = 2 << 20;
    private static final Pattern NOTE_AT_FAULT = Pattern.compile("^(?:notes|metadata)\\[(\\d+)]\\.?");

    /** What became of the file's entries. A text that the file repeats counts as unchanged from its second time on. */
    record Totals(long imported, long unchanged, long skipped) {
        Totals plus(Totals other) {
            return new Totals(imported + other.imported, unchanged + other.unchanged, skipped + other.skipped);
        }
    }

    private final Ledger ledger;
    private final ImportFile file;
    private final ImportSummary summary;
    private final String subject;
    private final @Nullable String user;
    private final String source;
    private final String description;
    private final MessageDigest sha256;

    FileImport(
            Ledger ledger,
            ImportFile file,
            ImportSummary summary,
            String fileName,
            String subject,
            @Nullable String user) {
        this.ledger = ledger;
        this.file = file;
        this.summary = summary;
        this.subject = subject;
        this.user = user;
        this.sha256 = Sha256.newDigest();
        byte[] identity = Json.STRICT.writeValueAsBytes(Arrays.asList(subject, user, summary.digest()));
        this.source = "import-" + HexFormat.of().formatHex(sha256.digest(identity), 0, 16);
        // With the id in it, one import's description is no copy of another's.
        this.description =
                "The file " + fileName + ", which is " + summary.format().description() + ", as " + source;
    }

    /** The id of the source that stands for this file and subject, whatever the file is called. */
    String source() {
        return source;
    }

    /** What {@link #store} would answer. */
    Totals count(Runnable progress) throws IOException {
        return new Pass(true).run(progress);
    }

    /** Goes through the file twice, so that a note which the server would refuse stops the import before it starts. */
    Totals store(Runnable progress) throws IOException {
        try {
            count(progress);
        } catch (LedgerException e) {
            // A dry run leaves no trace, and a blocked import belongs on its incident's timeline.
            if (e.code() != RefusalCode.SOURCE_TOMBSTONED
                    && e.code() != RefusalCode.SOURCE_WITHHELD
                    && e.code() != RefusalCode.SUSPENDED
                    && e.code() != RefusalCode.KIND_NOT_ALLOWED) {
                throw e;
            }
        }
        Pass pass = new Pass(false);
        try {
            return pass.run(progress);
        } catch (LedgerException | ImportException | IOException e) {
            if (pass.imported == 0) {
                throw e;
            }
            String message = "%s. %d notes are stored under the source %s; import the file again to go on"
                    .formatted(e.getMessage(), pass.imported, source);
            throw e instanceof LedgerException refusal
                    ? new LedgerException(refusal.code(), message, e)
                    : new ImportException(message);
        }
    }

    private final class Pass {
        private final boolean dryRun;
        private final List<ImportedNote> batch = new ArrayList<>();

        /** 128 bits of each text's hash. A dry run's batches cannot see each other, so repeats are found here. */
        private final Long2LongMap texts = new Long2LongOpenHashMap();

        private long bytes;
        private long imported;
        private long unchanged;
        private long skipped = summary.skipped();

        Pass(boolean dryRun) {
            this.dryRun = dryRun;
        }

        Totals run(Runnable progress) throws IOException {
            ImportSummary again = file.read(note -> {
                add(note);
                progress.run();
            });
            if (!again.digest().equals(summary.digest())) {
                throw new ImportException("The file changed while it was being imported");
            }
            flush();
            return new Totals(imported, unchanged, skipped);
        }

        private void add(ImportedNote note) {
            if (user != null && !user.equals(note.user())) {
                skipped++;
            } else if (isRepeat(note.text())) {
                unchanged++;
            } else {
                batch.add(note);
                bytes += Json.STRICT.writeValueAsBytes(note).length;
                if (batch.size() == BATCH_NOTES || bytes >= BATCH_BYTES) {
                    flush();
                }
            }
        }

        private boolean isRepeat(String text) {
            ByteBuffer hash = ByteBuffer.wrap(sha256.digest(text.getBytes(UTF_8)));
            long second = hash.getLong(Long.BYTES) | 1;
            return texts.put(hash.getLong(0), second) == second;
        }

        private void flush() {
            if (!batch.isEmpty()) {
                send(batch);
            }
            batch.clear();
            bytes = 0;
        }

        private void send(List<ImportedNote> notes) {
            try {
                List<Write> writes = notes.stream().map(FileImport::write).toList();
                ImportNotes.Counts counts = ledger.call(new ImportNotes(
                        subject,
                        source,
                        description,
                        writes,
                        notes.stream().map(ImportedNote::metadata).toList(),
                        dryRun));
                imported += counts.imported();
                unchanged += counts.unchanged();
                skipped += counts.skipped();
            } catch (LedgerException e) {
                Matcher atFault = NOTE_AT_FAULT.matcher(e.detail());
                if (atFault.find()) {
                    throw new ImportException(
                            notes.get(Integer.parseInt(atFault.group(1))).line(),
                            atFault.replaceFirst("").strip());
                }
                if (e.code() != RefusalCode.TOO_LARGE || notes.size() == 1) {
                    throw e;
                }
                // This server's limits are lower than the defaults.
                send(notes.subList(0, notes.size() / 2));
                send(notes.subList(notes.size() / 2, notes.size()));
            }
        }
    }

    private static Write write(ImportedNote note) {
        Write write = Write.note(note.text())
                .tagged(note.tags().toArray(String[]::new))
                .claiming(note.claimedOrigin(), note.claimedAt());
        return note.expiresAt() == null ? write : write.expiring(note.expiresAt());
    }
}
