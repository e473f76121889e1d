package io.memoryledger.core.conversation;

import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Message;
import io.memoryledger.api.model.Role;
import io.memoryledger.core.state.StoredMessage;
import io.memoryledger.core.state.TenantState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the stored messages that a context repeats. Its last known reply says which history it is. What comes before
 * that is old if its text is known, however it was trimmed or edited. What comes after is old only if it follows as it
 * did before.
 */
final class ContextHistory {
    /** Of the stored messages with one text, only this many of the newest are tried. */
    private static final int MOST_TRIED = 1_000;

    private final TenantState state;
    private final List<Digest> digests;
    private final List<Optional<StoredMessage>> known;
    /** The indexes of the parts that have a place in the history. Hosts put a changing system message before it. */
    private final int[] places;

    private ContextHistory(TenantState state, List<MessagePart> parts, List<Digest> digests) {
        this.state = state;
        this.digests = digests;
        known = new ArrayList<>(Collections.nCopies(parts.size(), Optional.empty()));
        places = IntStream.range(0, parts.size())
                .filter(i -> parts.get(i).role() != Role.SYSTEM)
                .toArray();
    }

    static List<IncomingPart> match(TenantState state, List<MessagePart> parts, ContextDigests hashes) {
        List<Digest> digests = parts.stream().map(hashes::of).toList();
        ContextHistory history = new ContextHistory(state, parts, digests);
        int lastReply = history.places.length - 1;
        while (lastReply >= 0
                && (parts.get(history.places[lastReply]).role() != Role.ASSISTANT
                        || history.equalTo(lastReply).findAny().isEmpty())) {
            lastReply--;
        }
        history.matchBackFrom(lastReply);
        history.matchAfter(lastReply);
        List<IncomingPart> all = new ArrayList<>(parts.size());
        for (int i = 0; i < parts.size(); i++) {
            MessagePart part = parts.get(i);
            Optional<StoredMessage> repeats = part.role() == Role.SYSTEM
                    ? StoredMessage.withDigest(state, digests.get(i))
                            .findFirst()
                            .filter(old -> !old.lost())
                    : history.known.get(i);
            // A message that comes alone is no history: whoever says erased words again means them.
            if (history.places.length == 1 && part.role() == Role.USER) {
                repeats = repeats.filter(old -> !old.erased() && !old.lost());
            }
            // What the user does say is theirs, even if the same words once came from an unknown hand.
            if (!part.byUnknownUser()) {
                repeats = repeats.filter(
                        old -> !Message.UNKNOWN_USER.equals(old.revision().channel()));
            }
            all.add(new IncomingPart(part, digests.get(i), repeats));
        }
        return all;
    }

    private void matchBackFrom(int last) {
        Optional<StoredMessage> expected = Optional.empty();
        for (int place = last; place >= 0; place--) {
            Optional<StoredMessage> found = isAt(place, expected) ? expected : bestFit(place);
            known.set(places[place], found);
            if (found.isPresent()) {
                expected = found.get().previous();
            }
        }
    }

    /** A part that does not follow is passed over: it may be one that is withheld, and so was never stored. */
    private void matchAfter(int lastReply) {
        Optional<StoredMessage> previous = lastReply < 0 ? Optional.empty() : known.get(places[lastReply]);
        for (int place = lastReply + 1; place < places.length; place++) {
            Optional<StoredMessage> found = StoredMessage.after(state, previous, digests.get(places[place]));
            known.set(places[place], found);
            previous = found.isPresent() ? found : previous;
        }
    }

    /** Of the equal messages, the one before which most of this history stands too. Of those, the newest. */
    private Optional<StoredMessage> bestFit(int place) {
        Optional<StoredMessage> best = Optional.empty();
        int longest = 0;
        for (var equal = equalTo(place).limit(MOST_TRIED).iterator(); equal.hasNext() && longest <= place; ) {
            Optional<StoredMessage> candidate = Optional.of(equal.next());
            int length = 0;
            for (var message = candidate; length <= place && isAt(place - length, message); length++) {
                message = message.orElseThrow().previous();
            }
            if (length > longest) {
                best = candidate;
                longest = length;
            }
        }
        return best;
    }

    private boolean isAt(int place, Optional<StoredMessage> message) {
        return message.isPresent() && message.get().digest().equals(digests.get(places[place]));
    }

    private Stream<StoredMessage> equalTo(int place) {
        return StoredMessage.withDigest(state, digests.get(places[place]));
    }
}
