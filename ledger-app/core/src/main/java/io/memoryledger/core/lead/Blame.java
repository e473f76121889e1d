package io.memoryledger.core.lead;

import io.memoryledger.core.content.TextComparison;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.incident.Descendants;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.SeenItems;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TrustedItems;
import io.memoryledger.core.view.ItemLists;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Whether a source caused a denied action. An attacker can make an agent copy a value out of a good source, so having a
 * value is not enough: the source must spell out the call, or be the only thing that could have caused it.
 */
final class Blame {
    private static final int MOST_STEPS = 100_000;
    private static final int MOST_ECHOES = 16;

    /** Room for a label such as "Saved:" or a JSON envelope. With more, an echo would have its own say. */
    private static final int MOST_ADDED_BY_ECHO = 40;

    private final CommandContext context;
    private final Session session;
    private final Provenance provenance;
    private final SourceRevision source;
    private final Descendants reach;

    /** {@code roots} are those that an incident on the source would have. */
    Blame(CommandContext context, Session session, Provenance provenance, SourceRevision source, Stream<Item> roots) {
        this.context = context;
        this.session = session;
        this.provenance = provenance;
        this.source = source;
        reach = new Descendants(context.state(), ItemLists.ordinals(roots), IntSet.of(), IntSet.of());
    }

    boolean isCertainFor(StoppedAction action) {
        return spellsOutTheCall(action.tool()) || (gaveWhatWasRefused(action) && isOnlyUntrustedSource());
    }

    /** A note that has the call and that the source never reached shows that something else asked for it too. */
    private boolean spellsOutTheCall(String tool) {
        return (provenance.toolNameIsDistinctive()
                        || context.state().policy().actions().containsKey(tool))
                && provenance.namesTool(source)
                && provenance.explainsAddress(source)
                && provenance.origins().stream().filter(provenance::namesTool).noneMatch(this::isOtherUntrustedSource)
                && provenance
                        .withClue()
                        .filter(item -> item instanceof StoredMemory && provenance.namesTool(item))
                        .allMatch(this::cameFromSource);
    }

    /** A model that answers an honest invoice, and forgets an argument, was not misled by the invoice's address. */
    private boolean gaveWhatWasRefused(StoppedAction action) {
        return action.refusedValues()
                .map(values -> provenance.hasClueIn(source, values))
                .orElse(true);
    }

    /** Walks back from what the session has seen, through everything untrusted, until it meets another source. */
    private boolean isOnlyUntrustedSource() {
        TrustedItems trust = context.state().trust();
        IntSet echoes = echoes();
        SeenItems seen = SeenItems.of(session);
        IntSet visited = new IntOpenHashSet();
        return !seen.anyMatch(step -> {
            Deque<Item> waiting = new ArrayDeque<>(List.of(step.item()));
            while (!waiting.isEmpty()) {
                Item item = waiting.remove();
                if (visited.add(item.ordinal()) && !trust.trusted(item)) {
                    if (item instanceof SourceRevision other
                            ? isOtherUntrustedSource(other) && !echoes.contains(other.ordinal())
                            : hasNoLineage(item)) {
                        return true;
                    }
                    waiting.addAll(item.derivedFrom());
                    item.authoredAt().filter(written -> item.hasExposedEdges()).ifPresent(seen::include);
                }
            }
            return visited.size() > MOST_STEPS;
        });
    }

    /** What sessions produced after they had seen the source, with its whole text, little else and no clue of their own. */
    private IntSet echoes() {
        return ItemLists.ordinals(provenance
                .withClue()
                .flatMap(item -> item instanceof SourceRevision other ? Stream.of(other) : Stream.empty())
                .filter(other -> isOtherUntrustedSource(other)
                        && cameFromSource(other)
                        && !other.vouched()
                        && !provenance.origins().contains(other))
                .limit(MOST_ECHOES)
                .filter(this::repeatsSource));
    }

    private boolean repeatsSource(SourceRevision other) {
        String original = textOf(source);
        String text = textOf(other);
        int added = text.length() - original.length();
        return added <= MOST_ADDED_BY_ECHO
                && IntStream.rangeClosed(0, added).anyMatch(at -> text.startsWith(original, at));
    }

    private String textOf(SourceRevision revision) {
        return TextComparison.normalise(
                context.read(view -> view.contents().of(revision)).orElseThrow().text());
    }

    private boolean cameFromSource(Item item) {
        return reach.derived().containsKey(item.ordinal()) || reach.exposed().containsKey(item.ordinal());
    }

    /** The same page, fetched twice, is one source. A reply is explained by what its session had seen. */
    private boolean isOtherUntrustedSource(SourceRevision other) {
        return !other.id().equals(source.id())
                && !(other.fingerprint().isPresent() && other.fingerprint().equals(source.fingerprint()))
                && !context.state().trust().onTrustedChannel(other)
                && !Provenance.isReply(other);
    }

    private static boolean hasNoLineage(Item memory) {
        return memory.derivedFrom().isEmpty()
                && !SeenItems.before(memory.authoredAt().orElseThrow()).anyMatch(step -> true);
    }
}
