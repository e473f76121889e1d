package io.memoryledger.projections.jobs;

import io.memoryledger.api.model.CaptureJob;
import io.memoryledger.api.model.JobStatus;
import io.memoryledger.api.query.GetCapture;
import io.memoryledger.api.query.ListCaptures;
import io.memoryledger.core.state.StoredJob;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.Page;
import io.memoryledger.projections.reading.RowScanner;
import java.util.Map;
import java.util.stream.Stream;

/** Shows capture jobs. They have no users' text, so no read is recorded. */
public final class JobViews {
    private JobViews() {}

    public static Answer<CaptureJob> one(TenantData tenant, String key, GetCapture query) {
        return Answer.withoutText(tenant.read(view -> view.state()
                .source(query.source())
                .filter(Lookup.key(view.state(), key)::reaches)
                .flatMap(source -> StoredJob.of(source.revision(1)).findFirst())
                .map(JobViews::describe)
                .orElseThrow(() -> Lookup.missing("capture job for the source", query.source()))));
    }

    public static Answer<ListCaptures.CapturePage> list(TenantData tenant, ListCaptures query) {
        int before = Page.position(query.cursor(), Integer.MAX_VALUE);
        int last = Math.min(tenant.read(view -> StoredJob.count(view.state())), before - 1);
        Stream<Map.Entry<Integer, CaptureJob>> rows = RowScanner.of(tenant, RowScanner.down(last), (view, row) -> {
            StoredJob job = new StoredJob(view.state(), row);
            return query.status() == null || query.status() == job.status() ? Map.entry(row, describe(job)) : null;
        });
        Page<CaptureJob> page = Page.of(rows, query.limit(), Map.Entry::getKey).map(Map.Entry::getValue);
        int pending = tenant.read(view -> view.state().jobs().pending());
        return Answer.withoutText(new ListCaptures.CapturePage(page.entries(), pending, page.next()));
    }

    private static CaptureJob describe(StoredJob job) {
        return new CaptureJob(
                job.id(),
                job.source().id(),
                job.status(),
                job.attempts(),
                job.reason().orElse(null),
                job.status() == JobStatus.WAITING && job.attempts() > 0 ? job.dueAt() : null,
                job.memories().stream().map(StoredMemory::id).toList(),
                job.repeats().stream().map(StoredMemory::id).toList());
    }
}
