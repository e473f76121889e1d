package io.memoryledger.core.job;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.model.Trust;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.twins.Twins;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the model's choices for one job's notes. Where a choice is not allowed, the note is simply new. */
final class Reconciling {
    private final CommandContext context;
    private final JobMessage message;
    private final Comparables comparables;
    private final Twins twins;
    private final Set<StoredMemory> replaced = new HashSet<>();
    private final Set<StoredMemory> repeated = new HashSet<>();

    Reconciling(CommandContext context, JobMessage message) {
        this.context = context;
        this.message = message;
        comparables = new Comparables(message, context.contents(), context.now());
        twins = new Twins(context);
    }

    /** The memory that makes the note needless: one with its very text, or the one that the model chose. */
    Optional<StoredMemory> sameAs(ProposedNote note) {
        Optional<StoredMemory> same = Stream.concat(
                        twins
                                .withText(
                                        context.hasher().ofText(note.text()),
                                        message.job().subject())
                                .stream(),
                        named(note.sameAs()))
                .filter(memory -> !replaced.contains(memory) && lastsAsLong(memory))
                .filter(memory -> comparables.contentOf(memory).isPresent())
                .findFirst();
        same.ifPresent(repeated::add);
        return same;
    }

    /** The ids of the memory that the model chose and of its twins, or none. */
    List<String> replacedBy(ProposedNote note) {
        List<StoredMemory> all = named(note.replaces())
                .filter(this::mayReplace)
                .flatMap(older -> Stream.concat(
                        Stream.of(older),
                        twins.of(older, message.job().subject()).stream().filter(this::mayReplace)))
                .toList();
        replaced.addAll(all);
        return all.stream().map(StoredMemory::id).toList();
    }

    private Stream<StoredMemory> named(@Nullable String id) {
        return Stream.ofNullable(id).flatMap(known -> context.state().memory(known).stream());
    }

    private boolean lastsAsLong(StoredMemory memory) {
        Instant wanted = message.asked().expiresAt();
        return memory.expiresAt() == null
                || (wanted != null && !memory.expiresAt().isBefore(wanted));
    }

    /** No model overrules a reviewer, and nothing replaces what was said later. */
    private boolean mayReplace(StoredMemory older) {
        return !replaced.contains(older)
                && !repeated.contains(older)
                && older.trust() == Trust.UNVERIFIED
                && comparables
                        .contentOf(older)
                        .filter(content -> saidBefore(older, content))
                        .isPresent();
    }

    private boolean saidBefore(StoredMemory older, Content.OfMemory content) {
        Item itsMessage = older.derivedFrom().get(0);
        int order = requireNonNullElse(content.claimedAt(), itsMessage.at()).compareTo(message.saidAt());
        return order < 0
                || (order == 0 && itsMessage.ordinal() < message.job().source().ordinal());
    }
}
