package io.memoryledger.core.job;

import io.memoryledger.api.model.Role;
import io.memoryledger.api.model.Status;
import io.memoryledger.core.capture.QuoteExtractor;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.StoredMessage;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the model is shown beside a user's message. Its notes derive from all of that, and are erased or quarantined
 * with any of it. So it gets little, and only for a message that cannot stand alone.
 */
final class EarlierMessages {
    private static final int MOST = 2;
    private static final int LOOK_BACK = 8;
    private static final int LONGEST = JobQueueing.LONGEST_MESSAGE / 4;

    private EarlierMessages() {}

    /** Oldest first. */
    static List<SourceRevision> of(CommandContext context, JobMessage message) {
        SourceRevision source = message.job().source();
        if (message.asked().passage().role() != Role.USER
                || !QuoteExtractor.leansOnEarlier(message.content().text())) {
            return List.of();
        }
        return Stream.iterate(
                        StoredMessage.of(source), Optional::isPresent, each -> each.flatMap(StoredMessage::previous))
                .skip(1)
                .limit(LOOK_BACK)
                .map(each -> each.orElseThrow().revision())
                .filter(earlier -> Objects.equals(earlier.channel(), source.channel()))
                .limit(MOST)
                .takeWhile(earlier -> fit(context, earlier))
                .sorted(Comparator.comparingInt(Item::ordinal))
                .toList();
    }

    /** A note must not bring in what the host kept from capture, or bring back what was taken out. */
    static boolean fit(CommandContext context, SourceRevision source) {
        StoredMessage message = StoredMessage.of(source).orElseThrow();
        return !source.withheld()
                && message.captured()
                && Stream.concat(Stream.of(source), source.derivatives().stream())
                        .noneMatch(item -> item.erased() || isTakenOut(item, context.now()))
                && context.contents()
                        .of(source)
                        .map(Content.OfSource::text)
                        .filter(text -> text.length() <= LONGEST && !JobEnding.hasQuarantinedSentence(context, text))
                        .isPresent();
    }

    private static boolean isTakenOut(Item item, Instant now) {
        return item instanceof StoredMemory memory
                && memory.status(now) != Status.ACTIVE
                && memory.status(now) != Status.SUPERSEDED;
    }
}
