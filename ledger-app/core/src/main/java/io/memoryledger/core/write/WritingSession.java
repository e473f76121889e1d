package io.memoryledger.core.write;

import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.SourceRevision;
import java.util.Optional;

/** The session that writes, which in an extraction does not exist yet. */
sealed interface WritingSession {
    String session();

    String subject();

    boolean hasSeen(Item item);

    /** The stored session whose sightings it has, if there is one. */
    Optional<Session> past();

    /** A session that was opened earlier. */
    record Running(Session running) implements WritingSession {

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
        public Optional<Session> past() {
            return Optional.of(running);
        }
    }

    /** An extraction, which has seen one revision, and what an earlier attempt at it wrote. */
    record Extractor(String session, String subject, SourceRevision read, Optional<Session> past)
            implements WritingSession {
        @Override
        public boolean hasSeen(Item item) {
            return item.equals(read);
        }
    }
}
