package io.memoryledger.engine.index;

import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.projections.recall.IndexFollower;

/** What this node has heard of one tenant's log: its size, and a last stretch that changes nothing in the index. */
final class KnownEvents {
    private long size;
    private long quietFrom;
    private long quietTo;

    synchronized long size() {
        return size;
    }

    synchronized void grownTo(long atLeast) {
        size = Math.max(size, atLeast);
    }

    /** The state has been loaded afresh, with this many events. */
    synchronized void reset(long loaded) {
        size = loaded;
        quietFrom = 0;
        quietTo = 0;
    }

    synchronized void committed(RecordedEvent recorded) {
        if (IndexFollower.affects(recorded.event())) {
            quietFrom = recorded.sequence() + 1;
        } else if (recorded.sequence() != quietTo) {
            quietFrom = recorded.sequence();
        }
        quietTo = recorded.sequence() + 1;
    }

    /** How far the index must follow to answer as of this head. Each recall is itself an event that it need not see. */
    synchronized long neededFor(long head) {
        return head <= quietTo ? Math.min(head, quietFrom) : head;
    }
}
