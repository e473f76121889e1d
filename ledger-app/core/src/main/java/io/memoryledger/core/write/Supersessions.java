package io.memoryledger.core.write;

import io.memoryledger.api.event.CaptureEvent.TwinsSuperseded;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Trust;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.MemoryLabels;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.twins.Twins;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What the writes of one call replace: the memories that they name, and those twins that need no review. */
final class Supersessions {
    private record Drafted(String id, Kind kind, String text, List<String> spaces, boolean active) {}

    private final CommandContext context;
    private final Twins twins;
    private final String subject;
    private final Set<String> superseded = new HashSet<>();

    /** A text is hashed only once some write supersedes, which most calls never do. */
    private final Deque<Drafted> notHashed = new ArrayDeque<>();

    private final Map<Digest, List<Drafted>> draftedByText = new HashMap<>();

    Supersessions(CommandContext context, String subject) {
        this.context = context;
        this.twins = new Twins(context);
        this.subject = subject;
    }

    static boolean needReview(Kind newer, StoredMemory older) {
        return older.scope() == Scope.WORKSPACE || older.trust().outranks(trustOf(newer));
    }

    boolean include(String memory) {
        return superseded.contains(memory);
    }

    void noteDraft(String id, Kind kind, Content.OfMemory content, boolean active) {
        notHashed.add(new Drafted(id, kind, content.text(), MemoryLabels.spaces(content.tags()), active));
    }

    /** Called after the newer memory's own event is drafted, and before {@link #noteDraft}. */
    void replace(StoredMemory older, String newer, Kind kind) {
        superseded.add(older.id());
        Stream<String> stored = twins.of(older, subject).stream()
                .filter(twin -> twins.inUse(twin) && !needReview(kind, twin))
                .map(StoredMemory::id);
        Stream<String> drafted = draftedTwins(older)
                .filter(twin -> twin.active() && !trustOf(twin.kind()).outranks(trustOf(kind)))
                .map(Drafted::id);
        List<String> taken =
                Stream.concat(stored, drafted).filter(superseded::add).toList();
        if (!taken.isEmpty()) {
            context.append(new TwinsSuperseded(newer, taken));
        }
    }

    /** The ids of all its twins, stored or drafted, oldest first. */
    List<String> twinsOf(StoredMemory older) {
        return Stream.concat(
                        twins.of(older, subject).stream().map(StoredMemory::id),
                        draftedTwins(older).map(Drafted::id))
                .toList();
    }

    private Stream<Drafted> draftedTwins(StoredMemory older) {
        for (Drafted next = notHashed.poll(); next != null; next = notHashed.poll()) {
            draftedByText
                    .computeIfAbsent(context.hasher().ofText(next.text()), first -> new ArrayList<>())
                    .add(next);
        }
        return twins.textOf(older).map(draftedByText::get).orElse(List.of()).stream()
                .filter(drafted -> context.contents()
                        .of(older)
                        .filter(content -> MemoryLabels.spaces(content.tags()).equals(drafted.spaces()))
                        .isPresent());
    }

    private static Trust trustOf(Kind kind) {
        return kind == Kind.FACT ? Trust.VERIFIED : Trust.UNVERIFIED;
    }
}
