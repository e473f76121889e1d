package io.memoryledger.core.write;

import io.memoryledger.api.event.Digest;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.Sight;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.Step;
import io.memoryledger.core.state.StoredMemory;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The session that writes, which in an extraction does not exist yet. */
sealed interface Author {
    String session();

    String subject();

    boolean hasSeen(Item item);

    /** The memories that it has seen with this normalised text. */
    List<String> seenCopies(Digest fingerprint);

    /** A session that was opened earlier. */
    record Running(Session running) implements Author {
        /** Past this many copies it is cheaper to look through the session than through them. */
        private static final int FEW = 8;

        @Override
        public String session() {
            return running.id();
        }

        @Override
        public String subject() {
            return running.subject();
        }

        @Override
        public boolean hasSeen(Item item) {
            return running.hasSeen(item);
        }

        @Override
        public List<String> seenCopies(Digest fingerprint) {
            List<Item> copies =
                    running.state().copies(fingerprint).limit(FEW + 1).toList();
            Stream<Item> seen = copies.size() <= FEW
                    ? copies.stream().filter(running::hasSeen)
                    : Sight.of(running).sightings().stream().map(Step::item).filter(item -> item.fingerprint()
                            .equals(Optional.of(fingerprint)));
            return seen.filter(item -> item instanceof StoredMemory && !item.erased())
                    .map(Item::id)
                    .distinct()
                    .toList();
        }
    }

    /** An extraction, which has seen one revision, and what an earlier attempt at it wrote. */
    record Extractor(String session, String subject, SourceRevision read, Optional<Session> attempt) implements Author {
        @Override
        public boolean hasSeen(Item item) {
            return item.equals(read);
        }

        @Override
        public List<String> seenCopies(Digest fingerprint) {
            return attempt.map(earlier -> new Running(earlier).seenCopies(fingerprint))
                    .orElse(List.of());
        }
    }
}
