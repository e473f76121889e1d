package io.memoryledger.engine.witness;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.CaptureEvent;
import io.memoryledger.api.event.Leaf;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.query.ListEventContents;
import io.memoryledger.api.query.ListEventContents.ContentPage;
import io.memoryledger.api.query.ListEventContents.EventContent;
import io.memoryledger.engine.store.StoredTenant;
import io.memoryledger.projections.Answer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Shows auditors what events commit to, with the salts that let them check it. */
final class ContentPages {
    private ContentPages() {}

    static Answer<ContentPage> list(StoredTenant tenant, ListEventContents query) {
        long size = tenant.size();
        if (query.from() > query.to() || query.to() > size) {
            throw RefusalCode.INVALID_REQUEST.because("from and to must be in order, and at most " + size);
        }
        StoredRow.Page page = StoredRow.page(tenant.events(), query.from(), query.to());
        List<EventContent> contents = new ArrayList<>();
        Set<String> memories = new LinkedHashSet<>();
        Set<String> sources = new LinkedHashSet<>();
        for (StoredRow row : page.rows()) {
            StoredRow.Salted content = row.content();
            if (content != null) {
                RecordedEvent recorded = Leaf.parse(row.leaf()).decode();
                if (!content.matches(recorded.event())) {
                    throw tenant.events().rows().altered(recorded.sequence());
                }
                contents.add(new EventContent(
                        recorded.sequence(), Base64.getEncoder().encodeToString(content.salt()), content.text()));
                if (recorded.event() instanceof CaptureEvent.MemoryWritten written) {
                    memories.add(written.memory());
                } else if (recorded.event() instanceof CaptureEvent.SourceRegistered registered) {
                    sources.add(registered.source());
                }
            }
        }
        ContentPage reply = new ContentPage(contents, page.next());
        return contents.isEmpty()
                ? Answer.withoutText(reply)
                : Answer.showing(reply, new Items(List.copyOf(memories), List.copyOf(sources)));
    }
}
