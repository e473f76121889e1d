package io.memoryledger.core.state;

import java.util.Map;
import java.util.TreeMap;

/**
 * Which conversations' sessions have seen something that one incident holds. A conversation goes on through an
 * incident, so this is counted as holds and sightings change, and no call walks a history to find out.
 */
final class ConversationHolds {
    /** By session: how many of the items that it has seen are held. */
    Map<Integer, Integer> seen = new TreeMap<>();

    /** After the incident has taken ({@code 1}) or dropped ({@code -1}) its hold on an item. */
    void holdChanged(Item item, int change) {
        item.sightings().stream()
                .map(RecordedStep::session)
                .filter(Session::inConversation)
                .forEach(session -> count(session, change));
        TenantState state = item.state();
        if (item instanceof StoredMemory memory && state.holdsOn(item.ordinal()) == Math.max(change, 0)) {
            state.tables.conversations.withheld.add(state.tables.memories.subject.get(memory.row()), change);
        }
    }

    /** After a session's first sighting of an item. */
    static void sighted(Session session, Item item) {
        if (item.withheld() && session.inConversation()) {
            session.state().incidents().stream()
                    .filter(incident -> incident.holds(item.ordinal()))
                    .forEach(incident -> incident.conversations.count(session, 1));
        }
    }

    private void count(Session session, int change) {
        session.state().tables.conversations.holdsSeen.add(session.row(), change);
        seen.merge(session.row(), change, (held, more) -> held + more == 0 ? null : held + more);
    }
}
