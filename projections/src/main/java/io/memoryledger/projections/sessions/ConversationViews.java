package io.memoryledger.projections.sessions;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.event.CaptureEvent;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.query.GetConversation;
import io.memoryledger.api.query.GetConversation.ConversationDetail;
import io.memoryledger.api.query.GetConversation.ConversationEntry;
import io.memoryledger.api.query.GetConversation.Happening;
import io.memoryledger.api.query.GetConversation.ItemExcerpt;
import io.memoryledger.api.query.ListConversations;
import io.memoryledger.api.query.ListConversations.ConversationPage;
import io.memoryledger.api.query.ListConversations.ConversationSummary;
import io.memoryledger.api.query.SessionSummary;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredConversation;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.Descriptions;
import io.memoryledger.projections.reading.EventsAt;
import io.memoryledger.projections.reading.Excerpts;
import io.memoryledger.projections.reading.Page;
import io.memoryledger.projections.reading.ReasonTexts;
import io.memoryledger.projections.reading.ReplyFromEvent;
import io.memoryledger.projections.reading.RowScanner;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows and lists conversations. One can span many sessions: a context for each model call, and a fresh start after an incident. */
public final class ConversationViews {

    /** {@code row} is an item's ordinal or an action's row. */
    private record Step(long sequence, Happening happened, String session, int row) {}

    private record Heading(int row, ReplyFromEvent<SessionSummary> session, Optional<Long> naming) {}

    private ConversationViews() {}

    public static Answer<ConversationPage> list(TenantData tenant, ListConversations query) {
        int before = Page.position(query.cursor(), Integer.MAX_VALUE);
        Page<ConversationSummary> page = tenant.read(view -> Page.of(
                        RowScanner.downThrough(
                                        view.state().sessionsOf(query.subject()).stream()
                                                .flatMap(session -> session.conversation().stream())
                                                .mapToInt(StoredConversation::row),
                                        before)
                                .mapToObj(row -> heading(new StoredConversation(view.state(), row))),
                        query.limit(),
                        Heading::row))
                .map(heading -> summary(tenant, heading));
        ConversationPage reply = new ConversationPage(page.entries(), page.next());
        return page.entries().stream().allMatch(each -> each.name() == null)
                ? Answer.withoutText(reply)
                : Answer.showing(reply, Items.NONE);
    }

    public static Answer<ConversationDetail> one(TenantData tenant, GetConversation query) {
        ConversationSummary summary =
                summary(tenant, tenant.read(view -> heading(conversationOf(view.state(), query.session()))));
        Page<Step> page = Page.slice(
                tenant.read(view -> steps(conversationOf(view.state(), query.session()))),
                query.limit(),
                query.cursor());
        EventsAt events = EventsAt.of(tenant, page.entries().stream().map(Step::sequence));
        Map<Step, IntList> items = tenant.read(view -> page.entries().stream()
                .collect(Collectors.toMap(Function.identity(), step -> itemsOf(view.state(), step, events))));
        Excerpts texts = Excerpts.of(tenant, items.values().stream().flatMapToInt(IntList::intStream));
        List<ConversationEntry> entries = page.entries().stream()
                .map(step -> new ConversationEntry(
                        step.sequence(),
                        events.timeOf(step.sequence()),
                        step.happened(),
                        step.session(),
                        queryOf(tenant, step),
                        tenant.read(view -> requireNonNull(items.get(step))
                                .intStream()
                                .mapToObj(ordinal -> excerpt(view, ordinal, texts))
                                .toList()),
                        step.happened() == Happening.ASKED
                                ? tenant.read(view ->
                                                Descriptions.action(new Action(view.state(), step.row()), view.now()))
                                        .resolve(tenant)
                                : null))
                .toList();
        ConversationDetail reply = new ConversationDetail(summary, entries, page.next());
        boolean ownText = summary.name() != null || entries.stream().anyMatch(entry -> entry.query() != null);
        return ownText ? Answer.showing(reply, texts.shown(tenant)) : texts.shownIn(tenant, reply);
    }

    private static StoredConversation conversationOf(TenantState state, String session) {
        return Lookup.session(state, session)
                .conversation()
                .orElseThrow(() -> Lookup.missing("conversation with the session", session));
    }

    private static Heading heading(StoredConversation conversation) {
        return new Heading(
                conversation.row(),
                Descriptions.session(conversation.session()),
                conversation.session().conversationName());
    }

    private static ConversationSummary summary(TenantData tenant, Heading heading) {
        return new ConversationSummary(
                heading.naming()
                        .map(sequence -> ReasonTexts.beside(tenant, sequence))
                        .orElse(null),
                heading.naming().isEmpty(),
                heading.session().resolve(tenant));
    }

    /** Each item and action once, although several contexts have had it. */
    private static List<Step> steps(StoredConversation conversation) {
        Set<List<Object>> listed = new HashSet<>();
        return conversation.state().sessionsOf(conversation.session().subject()).stream()
                .filter(session -> session.conversation().equals(Optional.of(conversation)))
                .flatMap(Session::steps)
                .flatMap(ConversationViews::stepsOf)
                .sorted(Comparator.comparingLong(Step::sequence))
                .filter(step ->
                        step.happened() == Happening.RECALLED || listed.add(List.of(step.happened(), step.row())))
                .toList();
    }

    private static Stream<Step> stepsOf(RecordedStep step) {
        String session = step.session().id();
        return switch (step.type()) {
            case QUERIED -> Stream.of(new Step(step.sequence(), Happening.RECALLED, session, 0));
            case ASKED ->
                Stream.of(new Step(
                        step.sequence(), Happening.ASKED, session, step.action().row()));
            case SAW, WROTE -> {
                if (step.item() instanceof SourceRevision source) {
                    yield Stream.concat(
                            Stream.of(new Step(step.sequence(), Happening.READ, session, source.ordinal())),
                            extractedFrom(source, step.session().subject()));
                }
                yield step.type() == RecordedStep.Type.WROTE
                        ? Stream.of(captured((StoredMemory) step.item()))
                        : Stream.empty();
            }
            case CHANGED, CONTINUED -> Stream.empty();
        };
    }

    /** A model makes its notes of a message later, in a session that has seen nothing else. */
    private static Stream<Step> extractedFrom(SourceRevision source, String subject) {
        return source.derivatives().stream()
                .flatMap(item -> item instanceof StoredMemory memory
                                && memory.subject().equals(subject)
                                && memory.session().purpose() == CaptureEvent.Purpose.EXTRACTION
                        ? Stream.of(captured(memory))
                        : Stream.empty());
    }

    private static Step captured(StoredMemory memory) {
        return new Step(memory.sequence(), Happening.CAPTURED, memory.session().id(), memory.ordinal());
    }

    private static IntList itemsOf(TenantState state, Step step, EventsAt events) {
        return switch (step.happened()) {
            case READ, CAPTURED -> IntList.of(step.row());
            case RECALLED ->
                IntArrayList.toList(((CaptureEvent.MemoriesRecalled)
                                events.get(step.sequence()).event())
                        .memories().stream()
                                .mapToInt(id -> Lookup.memory(state, id).ordinal()));
            case ASKED -> IntList.of();
        };
    }

    private static @Nullable String queryOf(TenantData tenant, Step step) {
        return step.happened() == Happening.RECALLED
                ? tenant.contents()
                        .find(step.sequence(), Content.OfRecall.class)
                        .map(content -> content.request().query())
                        .orElse(null)
                : null;
    }

    private static ItemExcerpt excerpt(LedgerView view, int ordinal, Excerpts texts) {
        Item item = view.state().item(ordinal);
        return new ItemExcerpt(
                Descriptions.type(item),
                item.id(),
                Descriptions.revision(item),
                Descriptions.label(item),
                Descriptions.status(item, view.now()),
                texts.get(ordinal));
    }
}
