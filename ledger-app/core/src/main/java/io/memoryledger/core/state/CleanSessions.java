package io.memoryledger.core.state;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;

/**
 * Remembers which sessions have seen nothing withheld. A session can only come to see what is not withheld, so it
 * stays clean until an incident takes hold of something more. This saves time, and is no part of the state.
 */
final class CleanSessions {
    private final IntOpenHashSet known = new IntOpenHashSet();

    synchronized boolean isCompromised(Session session) {
        if (session.state().smallState.incidents.isEmpty() || known.contains(session.row())) {
            return false;
        }
        boolean compromised = SeenItems.of(session)
                .skipping(earlier -> known.contains(earlier.row()))
                .anyMatch(step -> step.item().withheld());
        if (!compromised) {
            known.add(session.row());
        }
        return compromised;
    }

    synchronized void forget() {
        known.clear();
        known.trim();
    }
}
