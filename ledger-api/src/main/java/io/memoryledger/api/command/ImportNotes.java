package io.memoryledger.api.command;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Lists;
import io.memoryledger.api.model.Write;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Brings in one batch of a file's notes. They derive from a source that stands for the file, and are not exposed to
 * each other.
 *
 * @param source the id of that source, the same for every batch of the file
 * @param description that source's text
 */
@Route(
        http = "POST /v1/imports",
        cli = "memory import-batch",
        summary = "Import one batch of notes; `import` does this for a whole file.",
        permissions = Permission.INGEST,
        creates = true)
public record ImportNotes(
        @Nullable String subject,
        String source,
        @Sized(Limit.SOURCE_BYTES) String description,
        @Sized(Limit.BATCH) List<Write> notes,
        boolean dryRun)
        implements Command<ImportNotes.Counts> {
    /** The channel of every source that stands for a file. */
    public static final String CHANNEL = "import";

    public ImportNotes {
        notes = Lists.orEmpty(notes);
    }

    /**
     * What became of the notes.
     *
     * @param unchanged imported for this subject before
     * @param skipped withheld or erased, another spelling of an import that is out of use, or a copy of something quarantined
     */
    public record Counts(int imported, int unchanged, int skipped) {}
}
