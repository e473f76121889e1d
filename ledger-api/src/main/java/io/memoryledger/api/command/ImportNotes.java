package io.memoryledger.api.command;

import com.fasterxml.jackson.annotation.JsonCreator;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Lists;
import io.memoryledger.api.model.Write;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Brings in one batch of a file's notes. They derive from a source that stands for the file, and are not exposed to
 * each other.
 *
 * @param source the id of that source, the same for every batch of the file
 * @param description that source's text
 * @param metadata none, or the metadata of each note, in their order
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
        @Sized(Limit.BATCH) List<Map<String, JsonNode>> metadata,
        boolean dryRun)
        implements Command<ImportNotes.Counts> {
    /** The channel of every source that stands for a file. */
    public static final String CHANNEL = "import";

    @JsonCreator
    public ImportNotes {
        notes = Lists.orEmpty(notes);
        metadata = Lists.orEmpty(metadata);
    }

    public ImportNotes(@Nullable String subject, String source, String description, List<Write> notes, boolean dryRun) {
        this(subject, source, description, notes, List.of(), dryRun);
    }

    /**
     * What became of the notes.
     *
     * @param unchanged imported for this subject before, or written for it in another way
     * @param skipped withheld or erased, another spelling of an import that is out of use, or a copy of something quarantined
     */
    public record Counts(int imported, int unchanged, int skipped) {}
}
