package io.memoryledger.projections.review;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Json;
import io.memoryledger.api.event.CaptureEvent;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.query.ActionSummary;
import io.memoryledger.api.query.ListReviews;
import io.memoryledger.api.query.ListReviews.Request;
import io.memoryledger.api.query.ListReviews.ReviewPage;
import io.memoryledger.api.query.ListReviews.Waiting;
import io.memoryledger.api.query.NodeType;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.SeenItems;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.TenantReader;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.actions.ActionViews;
import io.memoryledger.projections.reading.Descriptions;
import io.memoryledger.projections.reading.EventsAt;
import io.memoryledger.projections.reading.ItemTexts;
import io.memoryledger.projections.reading.MemoryWithoutText;
import io.memoryledger.projections.reading.Page;
import io.memoryledger.projections.reading.ReplyFromEvent;
import io.memoryledger.projections.reading.RowScanner;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pending and shared memories, and actions that need approval. Nothing withheld is offered for review. */
public final class ReviewQueue {
    private static final int MOST_SOURCES = 20;

    /** {@code row} is a memory's or an action's. */
    private record Place(long sequence, boolean memory, int row) {}

    private record Proposed(
            long sequence,
            MemoryWithoutText memory,
            @Nullable MemoryWithoutText replaced) {}

    private ReviewQueue() {}

    public static int size(TenantReader tenant) {
        return places(tenant).size();
    }

    public static Answer<ReviewPage> list(TenantData tenant, ListReviews query) {
        int after = Page.position(query.cursor(), 0);
        List<Place> all = places(tenant);
        Map<Place, Waiting> actions = new HashMap<>();
        Page<Place> page = Page.of(
                        all.stream().filter(place -> place.sequence() > after), query.limit(), Place::sequence)
                .endingOnceFull(
                        place -> place.memory()
                                ? 0
                                : lengthOf(actions.computeIfAbsent(place, asked -> action(tenant, asked))),
                        Place::sequence);
        Map<Place, Proposed> memories = tenant.read(view -> page.entries().stream()
                .filter(Place::memory)
                .collect(Collectors.toMap(Function.identity(), place -> proposed(view, place))));
        ItemTexts texts = MemoryWithoutText.texts(
                tenant,
                memories.values().stream()
                        .flatMap(each -> Stream.concat(Stream.of(each.memory()), Stream.ofNullable(each.replaced())))
                        .toList());
        EventsAt written = EventsAt.of(tenant, memories.keySet().stream().map(Place::sequence));
        List<Waiting> waiting = page.entries().stream()
                .map(place -> place.memory()
                        ? memory(requireNonNull(memories.get(place)), texts, written)
                        : requireNonNull(actions.get(place)))
                .toList();
        ReviewPage reply = new ReviewPage(waiting, all.size(), page.next());
        return waiting.isEmpty() ? Answer.withoutText(reply) : Answer.showing(reply, texts.shown(tenant));
    }

    private static int lengthOf(Waiting action) {
        return Json.STRICT.writeValueAsString(action).length();
    }

    private static List<Place> places(TenantReader tenant) {
        IntStream memoryRows = RowScanner.down(tenant.read(view -> view.state().memoryCount()));
        Stream<Place> memories = RowScanner.of(tenant, memoryRows, (view, row) -> {
            StoredMemory memory = new StoredMemory(view.state(), row);
            return awaitsReview(memory, view.now()) ? new Place(memory.sequence(), true, row) : null;
        });
        Stream<Place> actions = RowScanner.of(tenant, ActionViews.newestFirst(tenant), (view, row) -> {
            Action action = new Action(view.state(), row);
            return action.awaitsReview(view.now()) && !action.session().compromised()
                    ? new Place(action.asks().get(0).sequence(), false, row)
                    : null;
        });
        return Stream.concat(memories, actions)
                .sorted(Comparator.comparingLong(Place::sequence))
                .toList();
    }

    private static boolean awaitsReview(StoredMemory memory, Instant now) {
        return switch (memory.review()) {
            case PENDING -> memory.status(now) == Status.PENDING;
            case SHARE_ASKED -> memory.status(now) == Status.ACTIVE;
            case NOT_ASKED, APPROVED, REJECTED -> false;
        };
    }

    private static Proposed proposed(LedgerView view, Place place) {
        StoredMemory memory = new StoredMemory(view.state(), place.row());
        return new Proposed(
                place.sequence(),
                MemoryWithoutText.of(memory, view.now()),
                memory.supersedes()
                        .map(older -> MemoryWithoutText.of(older, view.now()))
                        .orElse(null));
    }

    private static Waiting memory(Proposed proposed, ItemTexts texts, EventsAt written) {
        Scope replacedScope = proposed.replaced() == null
                ? null
                : proposed.replaced().memory().scope();
        boolean forAll =
                ((CaptureEvent.MemoryWritten) written.get(proposed.sequence()).event()).share()
                        || replacedScope == Scope.WORKSPACE;
        Memory memory = proposed.memory().with(texts);
        String replaced = proposed.replaced() == null
                ? null
                : texts.text(proposed.replaced().ordinal());
        Request request = memory.supersedes() == null ? Request.PROCEDURE : Request.SUPERSESSION;
        return new Waiting(
                NodeType.MEMORY,
                memory.id(),
                memory.status() == Status.PENDING ? request : Request.SHARE,
                memory.writtenAt(),
                requireNonNull(memory.subject()),
                memory.writer(),
                requireNonNull(memory.session()),
                memory.sources(),
                memory.text(),
                memory.tags(),
                memory.claimedOrigin(),
                null,
                memory.supersedes(),
                replacedScope,
                replaced == null || memory.text() == null ? null : LineDiff.of(replaced, memory.text()),
                forAll ? Scope.WORKSPACE : Scope.PERSONAL);
    }

    private static Waiting action(TenantData tenant, Place place) {
        record Asked(ReplyFromEvent<ActionSummary> summary, String key, List<String> sources) {}
        Asked asked = tenant.read(view -> {
            Action action = new Action(view.state(), place.row());
            return new Asked(
                    Descriptions.action(action, view.now()), action.askers().get(0), sourcesBehind(action));
        });
        ActionSummary action = asked.summary().resolve(tenant);
        return new Waiting(
                NodeType.ACTION,
                action.id(),
                Request.ACTION,
                action.at(),
                action.subject(),
                asked.key(),
                action.session(),
                asked.sources(),
                action.name(),
                null,
                null,
                ActionViews.arguments(tenant, asked.summary().sequence()),
                null,
                null,
                null,
                null);
    }

    private static List<String> sourcesBehind(Action action) {
        Set<String> sources = new LinkedHashSet<>();
        SeenItems.before(Descriptions.lastAsk(action)).anyMatch(sighting -> {
            if (sighting.item() instanceof StoredMemory memory) {
                memory.origins().forEach(origin -> sources.add(origin.id()));
            } else {
                sources.add(sighting.item().id());
            }
            return sources.size() >= MOST_SOURCES;
        });
        return sources.stream().limit(MOST_SOURCES).toList();
    }
}
