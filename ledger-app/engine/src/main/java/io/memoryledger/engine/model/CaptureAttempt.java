package io.memoryledger.engine.model;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.JobReason;
import io.memoryledger.api.model.JobStatus;
import io.memoryledger.core.audit.RecordAudit;
import io.memoryledger.core.job.CaptureTask;
import io.memoryledger.core.job.Comparables;
import io.memoryledger.core.job.FailCapture;
import io.memoryledger.core.job.FinishCapture;
import io.memoryledger.core.job.JobTiming;
import io.memoryledger.core.job.ProposedNote;
import io.memoryledger.core.job.StartCapture;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.engine.store.StoredTenant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One attempt at one job, from taking it to storing its result. It holds no lock while the model works. */
record CaptureAttempt(
        ModelTenant tenant, String job, JobTiming timing, Optional<ModelEndpoint> endpoint, BooleanSupplier stopping) {
    private static final int COMPARED_WITH_EACH_NOTE = 5;
    private static final int COMPARED_CHARACTERS = 8_000;

    /** What came of it. {@code failure} is for the log. */
    record AttemptResult(JobStatus status, @Nullable ModelException failure) {}

    /** Empty if the model was not to be asked. */
    Optional<AttemptResult> run(boolean alone) {
        return Optional.ofNullable(tenant.commands()
                        .call(new StartCapture(job, timing, alone))
                        .task())
                .map(this::run);
    }

    private AttemptResult run(CaptureTask task) {
        try {
            ModelQuestions model =
                    new ModelQuestions(new ChatClient(withKey(), task.model(), timing.attempt(), stopping));
            List<String> notes = model.notes(task);
            Map<String, String> existing = comparables(notes);
            return new AttemptResult(
                    finish(
                            task,
                            existing.isEmpty()
                                    ? notes.stream().map(ProposedNote::asNew).toList()
                                    : model.reconcile(notes, existing)),
                    null);
        } catch (ModelException failure) {
            FailCapture failed = new FailCapture(job, task.attempt(), failure.reason(), timing, failure.retryAfter());
            return new AttemptResult(tenant.commands().call(failed), failure);
        }
    }

    private ModelEndpoint withKey() {
        ModelEndpoint operators = endpoint.orElseThrow(() -> new ModelException(JobReason.NO_ENDPOINT));
        try {
            return operators.forTenant(tenant.stored());
        } catch (LedgerException refusal) {
            throw refusal.code() == RefusalCode.CONFLICT ? new ModelException(JobReason.KEY_LOST) : refusal;
        }
    }

    private JobStatus finish(CaptureTask task, List<ProposedNote> notes) {
        try {
            return tenant.commands().call(new FinishCapture(job, task.attempt(), notes, timing));
        } catch (LedgerException refusal) {
            boolean unstorable =
                    refusal.code() == RefusalCode.INVALID_REQUEST || refusal.code() == RefusalCode.TOO_LARGE;
            throw unstorable ? new ModelException(JobReason.MALFORMED_REPLY) : refusal;
        }
    }

    /** The texts of the memories nearest to the notes, by id. Showing them is recorded first. */
    private Map<String, String> comparables(List<String> notes) {
        StoredTenant stored = tenant.stored();
        stored.catchUp();
        List<List<String>> proposals = notes.stream()
                .flatMap(
                        note -> stored.read(view -> Comparables.of(view, job).map(all -> all.searchFor(note))).stream())
                .map(tenant.search()::propose)
                .toList();
        Map<String, String> texts = stored.read(view -> Comparables.of(view, job)
                .map(all -> nearest(view.state(), all, proposals))
                .orElse(Map.of()));
        if (!texts.isEmpty()) {
            tenant.commands().call(new RecordAudit("Reconcile", new Items(List.copyOf(texts.keySet()), List.of())));
        }
        return texts;
    }

    /** Each note's best one comes before any note's second, so that all get some when the room runs out. */
    private static Map<String, String> nearest(
            TenantState state, Comparables comparables, List<List<String>> proposals) {
        List<List<Map.Entry<String, String>>> ranked = proposals.stream()
                .map(ids -> ids.stream()
                        .flatMap(id -> state
                                .memory(id)
                                .flatMap(comparables::contentOf)
                                .map(content -> Map.entry(id, content.text()))
                                .stream())
                        .limit(COMPARED_WITH_EACH_NOTE)
                        .toList())
                .toList();
        Map<String, String> texts = new LinkedHashMap<>();
        int room = COMPARED_CHARACTERS;
        for (int rank = 0; rank < COMPARED_WITH_EACH_NOTE; rank++) {
            for (List<Map.Entry<String, String>> ofNote : ranked) {
                if (rank < ofNote.size()
                        && ofNote.get(rank).getValue().length() <= room
                        && texts.put(ofNote.get(rank).getKey(), ofNote.get(rank).getValue()) == null) {
                    room -= ofNote.get(rank).getValue().length();
                }
            }
        }
        return texts;
    }
}
