package io.memoryledger.projections.sessions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.event.CaptureEvent.MemoriesRecalled;
import io.memoryledger.api.event.CaptureEvent.MemoryReviewed;
import io.memoryledger.api.event.CaptureEvent.SourceRead;
import io.memoryledger.api.event.ConversationEvent.ItemsSeen;
import io.memoryledger.api.event.ConversationEvent.MessageAdded;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Trust;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.api.query.GetSession.Given;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.recall.PromptBlock;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.core.view.MemoryViews;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.EventsAt;
import io.memoryledger.projections.reading.ItemTexts;
import io.memoryledger.projections.reading.LogSearch;
import io.memoryledger.projections.reading.MemoryWithoutText;
import io.memoryledger.projections.reading.Page;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts together again what some reads and recalls returned. A memory's trust is the only part of a prompt block that can change later. */
final class ReturnedContent {
    private final TenantData tenant;
    private final List<RecordedEvent> events;
    private final Map<String, MemoryWithoutText> memories = new HashMap<>();
    private final Map<Long, Integer> revisionsRead = new HashMap<>();
    private final Map<String, Long> approvals = new HashMap<>();
    private final IntSet shown = new IntOpenHashSet();

    ReturnedContent(TenantData tenant, String subject, List<Long> sequences) {
        this.tenant = tenant;
        EventsAt found = EventsAt.of(tenant, sequences.stream());
        events = sequences.stream().map(found::get).toList();
        long size = tenant.read(view -> {
            events.forEach(recorded -> look(view, subject, recorded));
            return view.state().size();
        });
        findLaterApprovals(size);
    }

    /** From the first on, as many as a page has room for. */
    List<Given> given() {
        List<Given> given = new ArrayList<>();
        long characters = 0;
        for (int i = 0; i < events.size() && characters < Page.MOST_CHARACTERS; i++) {
            RecordedEvent recorded = events.get(i);
            Given next = givenBy(recorded);
            characters += requireNonNullElse(next.text(), "").length();
            given.add(next);
        }
        return given;
    }

    /** The items whose text {@link #given} had. */
    Items shown() {
        return tenant.read(view -> ItemLists.items(view.state(), shown));
    }

    private Given givenBy(RecordedEvent recorded) {
        if (recorded.event() instanceof MemoriesRecalled recalled) {
            return recall(recorded, recalled);
        }
        if (recorded.event() instanceof ItemsSeen seen) {
            List<String> ids = Stream.concat(
                            seen.items().memories().stream(),
                            seen.items().sources().stream().map(Revision::source))
                    .toList();
            return new Given(recorded.sequence(), recorded.at(), null, null, null, null, null, null, ids, false);
        }
        return read(recorded, requireNonNull(readBy(recorded.event())));
    }

    private static @Nullable SourceRead readBy(Event event) {
        if (event instanceof MessageAdded message) {
            return new SourceRead(message.session(), message.source(), 1);
        }
        return event instanceof SourceRead read ? read : null;
    }

    private ItemTexts show(IntStream ordinals) {
        ItemTexts texts = ItemTexts.of(tenant, ordinals);
        shown.addAll(texts.ordinals());
        return texts;
    }

    private void look(LedgerView view, String subject, RecordedEvent recorded) {
        SourceRead read = readBy(recorded.event());
        if (read != null) {
            Item revision = Lookup.source(view.state(), read.source()).revision(read.revision());
            revisionsRead.put(recorded.sequence(), revision.ordinal());
        } else if (recorded.event() instanceof MemoriesRecalled recalled) {
            for (String id : recalled.memories()) {
                StoredMemory memory = Lookup.memory(view.state(), id);
                memories.put(
                        id,
                        new MemoryWithoutText(
                                memory.ordinal(),
                                memory.row(),
                                MemoryViews.shownTo(subject, memory, null, view.now())));
            }
        }
    }

    /** The state does not say when a memory was approved, so the log is searched, and only if one was. */
    private void findLaterApprovals(long size) {
        if (memories.values().stream()
                .noneMatch(withoutText -> withoutText.memory().trust() == Trust.APPROVED)) {
            return;
        }
        long first = tenant.read(view -> memories.values().stream()
                .filter(withoutText -> withoutText.memory().trust() == Trust.APPROVED)
                .mapToLong(
                        withoutText -> view.state().item(withoutText.ordinal()).sequence())
                .min()
                .orElseThrow());
        long last = Math.min(size, events.get(events.size() - 1).sequence());
        LogSearch.mentioning(tenant, "MemoryReviewed", first, last).forEachOrdered(leaf -> {
            if (leaf.decode().event() instanceof MemoryReviewed review && review.verdict() == Verdict.APPROVE) {
                approvals.putIfAbsent(review.memory(), leaf.sequence());
            }
        });
    }

    private Given read(RecordedEvent recorded, SourceRead read) {
        int ordinal = requireNonNull(revisionsRead.get(recorded.sequence()));
        ItemTexts texts = show(IntStream.of(ordinal));
        String text = texts.text(ordinal);
        return new Given(
                recorded.sequence(),
                recorded.at(),
                read.source(),
                read.revision(),
                texts.fields(ordinal),
                null,
                null,
                text,
                null,
                text == null);
    }

    private Given recall(RecordedEvent recorded, MemoriesRecalled recalled) {
        Optional<Content.OfRecall> request = tenant.contents().find(recorded.sequence(), Content.OfRecall.class);
        ItemTexts texts = show(recalled.memories().stream()
                .mapToInt(id -> requireNonNull(memories.get(id)).ordinal()));
        List<Memory> given = recalled.memories().stream()
                .map(id -> asGiven(id, recorded.sequence(), texts))
                .toList();
        return new Given(
                recorded.sequence(),
                recorded.at(),
                null,
                null,
                null,
                request.map(content -> content.request().query()).orElse(null),
                recalled.memories(),
                PromptBlock.of(given),
                null,
                request.isEmpty() || given.stream().anyMatch(memory -> memory.text() == null));
    }

    private Memory asGiven(String id, long sequence, ItemTexts texts) {
        MemoryWithoutText withoutText = requireNonNull(memories.get(id));
        Trust trust = withoutText.memory().trust();
        boolean approvedLater = trust == Trust.APPROVED && approvals.getOrDefault(id, Long.MAX_VALUE) > sequence;
        return withoutText.with(texts, approvedLater ? Trust.UNVERIFIED : trust);
    }
}
