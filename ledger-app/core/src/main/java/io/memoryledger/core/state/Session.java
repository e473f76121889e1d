package io.memoryledger.core.state;

import io.memoryledger.api.event.CaptureEvent.Purpose;
import io.memoryledger.api.event.Digest;
import io.memoryledger.core.columns.HashIndex;
import io.memoryledger.core.state.StateTables.SessionTable;
import io.memoryledger.core.state.StateTables.StepTable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One run of an agent. */
public record Session(TenantState state, int row) {
    static final EnumCode<Purpose> PURPOSES = new EnumCode<>(Purpose.class);

    public String id() {
        return table().ids.name(row);
    }

    public String subject() {
        return state.tables.labels.name(table().subject.get(row));
    }

    /** The id of the key that opened it. */
    public String key() {
        return state.tables.labels.name(table().key.get(row));
    }

    public Purpose purpose() {
        return PURPOSES.read(table().purpose.get(row));
    }

    /** Of the event that opened it. */
    public long sequence() {
        return table().sequence.get(row);
    }

    public boolean closed() {
        return table().closed.isSet(row);
    }

    public List<String> records() {
        return table().records.oldestFirst(row, state.tables.labels::name);
    }

    /** Its own steps, in order. */
    public Stream<RecordedStep> steps() {
        return IntStream.iterate(firstStep(), step -> step != 0, state.tables.steps.next::get)
                .mapToObj(step -> new RecordedStep(state, step));
    }

    /** The steps of earlier sessions at which this one continued them; it has seen all that came before those. */
    public List<RecordedStep> inheritedAt() {
        return table().inherited.oldestFirst(row, step -> new RecordedStep(state, step));
    }

    /** The sessions that it continues, and those that they continue. */
    public Set<Session> continued() {
        Set<Session> found = new LinkedHashSet<>();
        Deque<Session> waiting = new ArrayDeque<>(continuedDirectly());
        while (!waiting.isEmpty()) {
            Session earlier = waiting.remove();
            if (found.add(earlier)) {
                waiting.addAll(earlier.continuedDirectly());
            }
        }
        return found;
    }

    private List<Session> continuedDirectly() {
        return inConversation()
                ? state.tables.conversations.continued.oldestFirst(row, earlier -> new Session(state, earlier))
                : inheritedAt().stream().map(RecordedStep::session).toList();
    }

    /** Whether it has seen an item that is withheld now. */
    public boolean compromised() {
        return inConversation() ? !compromisedBy().isEmpty() : state.cleanSessions.isCompromised(this);
    }

    /** Whether the ledger keeps it for a conversation. It then belongs to no key. */
    public boolean inConversation() {
        return purpose() == Purpose.CONVERSATION || isContext();
    }

    /** The one that it carries, or is a context in. */
    public Optional<StoredConversation> conversation() {
        int conversation = state.tables.conversations.ofSession.get(row);
        return conversation == 0 ? Optional.empty() : Optional.of(new StoredConversation(state, conversation));
    }

    public boolean isStandingConversation() {
        return purpose() == Purpose.CONVERSATION && conversationName().isEmpty();
    }

    /** Whether it stands for what one model is given, rather than for a whole conversation. */
    public boolean isContext() {
        return purpose() == Purpose.CONTEXT;
    }

    public boolean isContextOf(Digest conversation) {
        ConversationTables tables = state.tables.conversations;
        return isContext() && tables.digest.get(tables.ofSession.get(row)) == conversation.bits();
    }

    /** The message with which a context ends. */
    public Optional<StoredMessage> lastOfContext() {
        return StoredMessage.at(state, state.tables.conversations.lastOfContext.get(row));
    }

    /** For a conversation's session, the incidents that hold something that it has seen. */
    public List<IncidentState> compromisedBy() {
        if (!state.tables.conversations.holdsSeen.isSet(row)) {
            return List.of();
        }
        return state.smallState.incidents.values().stream()
                .filter(incident -> incident.conversations.seen.containsKey(row))
                .toList();
    }

    /** For a named conversation's session, the sequence of the event beside which the name is stored. */
    public Optional<Long> conversationName() {
        long naming = state.tables.conversations.naming.get(row);
        return naming == 0 ? Optional.empty() : Optional.of(naming);
    }

    public boolean hasSeen(Item item) {
        return SeenItems.of(this).includes(item);
    }

    /** The row of its latest step, or 0. */
    public int lastStep() {
        return table().lastStep.get(row);
    }

    /** Equal for the sessions that share their actions. A conversation's contexts do, so an approval outlives one. */
    int actionScope() {
        return isContext() ? -state.tables.conversations.ofSession.get(row) : row;
    }

    int firstStep() {
        return table().firstStep.get(row);
    }

    /** The step at which it saw the item itself, or 0. */
    int ownSighting(int item) {
        StepTable steps = state.tables.steps;
        return steps.bySighting.find(
                HashIndex.pair(row, item), step -> steps.session.get(step) == row && steps.target.get(step) == item);
    }

    private SessionTable table() {
        return state.tables.sessions;
    }
}
