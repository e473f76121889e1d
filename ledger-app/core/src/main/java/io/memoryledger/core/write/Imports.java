package io.memoryledger.core.write;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Json;
import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.ImportNotes;
import io.memoryledger.api.command.ImportNotes.Counts;
import io.memoryledger.api.event.CaptureEvent.Purpose;
import io.memoryledger.api.event.CaptureEvent.SessionClosed;
import io.memoryledger.api.event.CaptureEvent.SessionOpened;
import io.memoryledger.api.event.CaptureEvent.SourceRegistered;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.access.Suspensions;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.TextComparison;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.source.Sources;
import io.memoryledger.core.source.Tombstones;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Source;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.twins.Twins;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Notes from a file. A text is imported once for a subject, whichever file it comes in and whatever became of it. */
public final class Imports {
    private Imports() {}

    public static Acceptance<Counts> add(CommandContext context, ImportNotes command) {
        TenantState state = context.state();
        String subject = Access.requiredSubjectOf(context.key(), command.subject());
        checkPlainNotes(context, command.notes());
        checkMetadata(context, command);
        Optional<Source> known = Sources.registeredAs(context, command.source());
        Suspensions.refuseSuspendedWriter(context);
        Suspensions.refuseIfSuspended(state, Suspendable.CHANNEL, ImportNotes.CHANNEL);
        WriteBatch.checkKind(state, Kind.NOTE);
        Content.OfSource file = new Content.OfSource(command.description(), Map.of());
        Tombstones.checkAdmissible(context, command.source(), file);
        known.ifPresent(source -> checkStandsForFile(source, subject));

        Map<Digest, Integer> fresh = new LinkedHashMap<>();
        int skipped = 0;
        for (int i = 0; i < command.notes().size(); i++) {
            String text = requireNonNull(command.notes().get(i).text());
            Digest digest = context.hasher().ofImportedNote(subject, text);
            Digest fingerprint = context.hasher().fingerprint(text);
            Optional<StoredMemory> earlier =
                    state.writtenAs(digest).findFirst().filter(memory -> !memory.lacksOnlyItsText(context.now()));
            if ((fingerprint != null && state.isQuarantinedText(fingerprint))
                    || earlier.map(memory -> memory.withheld() || memory.erased())
                            .orElseGet(() -> wasRemoved(context, subject, text))) {
                skipped++;
            } else if (earlier.isEmpty() && !wasWritten(context, subject, text)) {
                fresh.putIfAbsent(digest, i);
            }
        }
        Counts counts = new Counts(fresh.size(), command.notes().size() - fresh.size() - skipped, skipped);
        if (command.dryRun() || fresh.isEmpty()) {
            return Acceptance.of(counts);
        }
        // A readmitted subject's file goes on from its erased revision.
        Optional<SourceRevision> newest = known.map(Source::newest);
        boolean registers = newest.map(Item::destroyed).orElse(true);
        int revision = newest.map(SourceRevision::number).orElse(0) + (registers ? 1 : 0);
        if (registers) {
            context.append(
                    file,
                    commitment -> new SourceRegistered(
                            command.source(),
                            revision,
                            subject,
                            ImportNotes.CHANNEL,
                            null,
                            false,
                            true,
                            context.hasher().fingerprint(file.text()),
                            context.hasher().ofSource(file),
                            List.of(),
                            commitment));
        }
        store(context, subject, new Revision(command.source(), revision), command, fresh);
        return Acceptance.created(counts);
    }

    /** Whether the subject had this text, apart from case and spacing, in an erased memory or in an import that is out of use. */
    private static boolean wasRemoved(CommandContext context, String subject, String text) {
        TenantState state = context.state();
        Digest normal = context.hasher().ofText(text);
        Predicate<StoredMemory> ownImport = memory -> memory.subject().equals(subject)
                && memory.authoredAt().orElseThrow().session().purpose() == Purpose.IMPORT;
        // The first release's erasures barred nothing, but a long text keeps its fingerprint and a short one its exact
        // digest.
        Stream<Item> byStoredDigest = Stream.concat(
                state.copies(normal),
                state.writtenAs(context.hasher().ofImportedNote(subject, TextComparison.normalise(text))));
        return state.pastErasures().barImport(context.hasher().ofErasedNote(subject, normal))
                || Stream.concat(byStoredDigest, new Twins(context).withText(normal, subject).stream())
                        .anyMatch(item -> item instanceof StoredMemory memory
                                && ownImport.test(memory)
                                && memory.status(context.now()) != Status.ACTIVE
                                && !memory.lacksOnlyItsText(context.now()));
    }

    /** Whether the subject has the text from elsewhere than an import, as it does each line of its own export. */
    private static boolean wasWritten(CommandContext context, String subject, String text) {
        Digest normal = context.hasher().ofText(text);
        return Stream.concat(context.state().copies(normal), new Twins(context).withText(normal, subject).stream())
                .anyMatch(item -> item instanceof StoredMemory memory
                        && memory.subject().equals(subject)
                        && memory.authoredAt().orElseThrow().session().purpose() != Purpose.IMPORT
                        && memory.status(context.now()) != Status.EXPIRED
                        && !memory.destroyed()
                        && !memory.lacksOnlyItsText(context.now()));
    }

    private static void checkMetadata(CommandContext context, ImportNotes command) {
        if (!command.metadata().isEmpty()
                && command.metadata().size() != command.notes().size()) {
            throw RefusalCode.INVALID_REQUEST.because("metadata must have one entry for each note, or none");
        }
        for (int i = 0; i < command.metadata().size(); i++) {
            int bytes = Json.STRICT.writeValueAsBytes(command.metadata().get(i)).length;
            context.limits().check(Limit.METADATA_BYTES, bytes, "metadata[" + i + "]");
        }
    }

    private static void checkPlainNotes(CommandContext context, List<Write> notes) {
        WriteValidator.checkAll(notes, "notes", context.limits());
        for (int i = 0; i < notes.size(); i++) {
            Write note = notes.get(i);
            if (note.kind() != Kind.NOTE
                    || note.source() != null
                    || !note.parents().isEmpty()
                    || note.supersedes() != null
                    || note.share()) {
                throw RefusalCode.INVALID_REQUEST.because(
                        "notes[" + i + "] must be a note with no source, parents, supersedes or share");
            }
        }
    }

    private static void checkStandsForFile(Source source, String subject) {
        if (!source.newest().destroyed()) {
            Tombstones.checkUsable(source);
        }
        if (!source.newest().imported() || !subject.equals(source.subject())) {
            throw RefusalCode.CONFLICT.because(
                    "source: '" + source.id() + "' does not stand for a file of this subject");
        }
    }

    private static void store(
            CommandContext context, String subject, Revision file, ImportNotes command, Map<Digest, Integer> fresh) {
        String session = context.newId("ses");
        context.append(new SessionOpened(session, subject, Purpose.IMPORT, List.of(), List.of()));
        fresh.forEach((digest, index) -> {
            Write note = command.notes().get(index);
            Content.OfMemory content = WriteValidator.contentOf(note)
                    .madeIn(
                            null,
                            command.metadata().isEmpty()
                                    ? Map.of()
                                    : command.metadata().get(index));
            MemoryDraft draft = new MemoryDraft(
                    note, file, List.of(), false, context.hasher().fingerprint(content.text()), digest);
            context.append(
                    content,
                    commitment -> draft.event(context.newId("mem"), session, List.of(), context.hasher(), commitment));
        });
        context.append(new SessionClosed(session));
    }
}
