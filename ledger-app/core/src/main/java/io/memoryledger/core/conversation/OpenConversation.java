package io.memoryledger.core.conversation;

import io.memoryledger.api.command.ConversationCall;
import io.memoryledger.api.event.CaptureEvent.Purpose;
import io.memoryledger.api.event.CaptureEvent.SessionOpened;
import io.memoryledger.api.event.ConversationEvent.ConversationStarted;
import io.memoryledger.api.event.ConversationEvent.ItemsSeen;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.StoredConversation;
import io.memoryledger.core.state.StoredMessage;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A conversation during one call: what the state has of it, together with what the call has drafted so far. */
final class OpenConversation {
    private static final Duration LOOK_BACK = Duration.ofHours(1);

    private final CommandContext context;
    private final String subject;
    private final Digest digest;
    private final Optional<StoredConversation> known;
    private final Optional<Session> stored;
    private final String session;
    private final Set<Item> newlySeen = new LinkedHashSet<>();
    private final Set<IncidentState> incidents = new LinkedHashSet<>();

    private OpenConversation(CommandContext context, String subject, @Nullable String name) {
        this.context = context;
        this.subject = subject;
        digest = context.hasher().ofConversation(subject, name);
        known = StoredConversation.find(context.state(), digest);
        stored = known.map(StoredConversation::session).filter(current -> !current.closed());
        session = stored.map(Session::id).orElseGet(() -> context.newId("ses"));
        stored.ifPresent(current -> incidents.addAll(current.compromisedBy()));
    }

    static OpenConversation enter(CommandContext context, ConversationCall call) {
        return enter(context, Access.requiredSubjectOf(context.key(), call.subject()), call.conversation());
    }

    /** Drafts its start if need be, and what it has seen of the subject's unnamed searches since its last call. */
    static OpenConversation enter(CommandContext context, String subject, @Nullable String name) {
        return enter(context, subject, name, List.of());
    }

    /** If this starts it, it keeps the records. */
    static OpenConversation enter(CommandContext context, String subject, @Nullable String name, List<String> records) {
        OpenConversation conversation = new OpenConversation(context, subject, name);
        if (conversation.stored.isEmpty()) {
            conversation.start(name, records);
        }
        if (name != null) {
            StoredConversation.find(context.state(), context.hasher().ofConversation(subject, null))
                    .ifPresent(
                            standing -> conversation.see(unnamedResults(standing, conversation.known, context.now())));
        }
        return conversation;
    }

    String subject() {
        return subject;
    }

    Digest digest() {
        return digest;
    }

    String session() {
        return session;
    }

    /** Empty if this call opens it. */
    Optional<Session> storedSession() {
        return stored;
    }

    Optional<StoredMessage> lastMessage() {
        return known.flatMap(StoredConversation::lastMessage);
    }

    /** What this call has drafted sightings of. */
    Set<Item> newlySeen() {
        return Collections.unmodifiableSet(newlySeen);
    }

    /** Those that hold something that it has seen so far. */
    Set<IncidentState> incidents() {
        return Collections.unmodifiableSet(incidents);
    }

    boolean compromised() {
        return !incidents.isEmpty();
    }

    /** Drafts the sightings that it lacks, and says whether there were any. */
    boolean see(Collection<? extends Item> items) {
        return see(items, List.of());
    }

    /** The same, together with sources that this call has drafted in another session. */
    boolean see(Collection<? extends Item> items, List<Revision> drafted) {
        List<Item> unseen = new ArrayList<>();
        for (Item item : items) {
            if (stored.filter(current -> current.hasSeen(item)).isEmpty() && newlySeen.add(item)) {
                unseen.add(item);
            }
        }
        if (unseen.isEmpty() && drafted.isEmpty()) {
            return false;
        }
        TenantState state = context.state();
        ItemRefs refs = ItemLists.refs(state, ItemLists.ordinals(unseen.stream()));
        context.append(new ItemsSeen(
                session,
                new ItemRefs(
                        refs.memories(),
                        Stream.concat(refs.sources().stream(), drafted.stream()).toList())));
        unseen.stream()
                .filter(Item::withheld)
                .flatMap(OpenConversation::holding)
                .forEach(incidents::add);
        return true;
    }

    private void start(@Nullable String name, List<String> records) {
        context.append(new SessionOpened(session, subject, Purpose.CONVERSATION, records, List.of()));
        if (name == null) {
            context.append(new ConversationStarted(session, digest, null));
        } else {
            context.append(
                    new Content.OfText(name), commitment -> new ConversationStarted(session, digest, commitment));
        }
    }

    /** A first call looks back for an hour, but starts as free of closed incidents as the standing conversation does. */
    static List<Item> unnamedResults(StoredConversation standing, Optional<StoredConversation> known, Instant now) {
        if (known.isPresent()) {
            return standing.resultsSince(known.get().lastActiveAt(), Instant.EPOCH);
        }
        return standing.resultsSince(0, now.minus(LOOK_BACK)).stream()
                .filter(item -> !item.withheld()
                        || holding(item).anyMatch(incident -> incident.status() == IncidentStatus.OPEN))
                .toList();
    }

    private static Stream<IncidentState> holding(Item item) {
        return item.state().incidents().stream().filter(incident -> incident.holds(item.ordinal()));
    }
}
