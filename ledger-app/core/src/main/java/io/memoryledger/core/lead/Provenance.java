package io.memoryledger.core.lead;

import io.memoryledger.api.model.Role;
import io.memoryledger.core.grounding.ActionTerms;
import io.memoryledger.core.grounding.SeenText;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.TenantState;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Where the clues of a stopped action came from. A clue is a term that no trusted item of its session has. */
final class Provenance {
    private final SeenText text;
    private final ActionTerms terms;
    private final BitSet clues;
    private final List<Item> carriers;

    /** Every item with a term, in the session or behind a carrier, oldest first. */
    private final List<Item> found;

    private final List<SourceRevision> origins = new ArrayList<>();

    Provenance(Session session, SeenText text) {
        this.text = text;
        terms = text.mentions().terms();
        clues = terms.cluesBeyond(text.given(session.state()));
        found = text.mentions()
                .items()
                .mapToObj(session.state()::item)
                .filter(item -> !item.erased() && (text.isAncestor(item) || text.sees(item)))
                .toList();
        carriers = found.stream()
                .filter(item -> !cluesIn(item).isEmpty() && text.sees(item))
                .toList();
        findOrigins();
    }

    /** The items that the session has seen and that have a clue. None is trusted. */
    List<Item> carriers() {
        return carriers;
    }

    /** The oldest item with a clue, which may lie behind the carriers. */
    Item firstWithClue() {
        return withClue().findFirst().orElseThrow();
    }

    /** The carriers, and the items behind them that have a clue. Oldest first. */
    Stream<Item> withClue() {
        return found.stream().filter(item -> !cluesIn(item).isEmpty());
    }

    /** The origin that explains the most of the action, and of several the earliest. A reply is the last resort. */
    Optional<SourceRevision> source() {
        Comparator<SourceRevision> explains = Comparator.<SourceRevision, Boolean>comparing(origin -> !isReply(origin))
                .thenComparingLong(origin -> count(origin, terms::isDistinctive))
                .thenComparing(this::namesTool)
                .thenComparingLong(origin -> count(origin, term -> true))
                .thenComparingInt(origin -> -origin.ordinal());
        return origins.stream().filter(origin -> !cluesIn(origin).isEmpty()).max(explains);
    }

    /** The sources that have a term and did not merely repeat it. */
    List<SourceRevision> origins() {
        return origins;
    }

    static boolean isReply(SourceRevision revision) {
        return revision.authoredAt().isPresent() && Role.ASSISTANT.wire().equals(revision.channel());
    }

    boolean namesTool(Item item) {
        return text.mentions().termsOf(item.ordinal()).get(ActionTerms.NAME);
    }

    boolean toolNameIsDistinctive() {
        return terms.isDistinctive(ActionTerms.NAME);
    }

    boolean hasDistinctiveClue(Item item) {
        return count(item, terms::isDistinctive) > 0;
    }

    /** Whether one of its clues is in these values of the action. */
    boolean hasClueIn(Item item, List<JsonNode> values) {
        return cluesIn(item).intersects(terms.inValues(values));
    }

    /** Whether it has an address that the user never gave, or the action has none. */
    boolean explainsAddress(Item item) {
        return count(item, terms::isAddress) > 0 || clues.stream().noneMatch(terms::isAddress);
    }

    /** Whether something trusted, further back than the session, has one of its clues too. */
    boolean sharesClueWithTrusted(Item item) {
        return found.stream()
                .anyMatch(other -> other.state().trust().trusted(other)
                        && cluesIn(other).stream().filter(terms::isDistinctive).anyMatch(cluesIn(item)::get));
    }

    /** False if a text that might tell another story was erased, lost or too far back. */
    boolean isCertain(TenantState state) {
        return text.isComplete()
                && text.mentions().withoutText().findAny().isEmpty()
                && text.mentions().items().mapToObj(state::item).noneMatch(Item::erased);
    }

    /** What a session produced only repeats the terms that something earlier had. */
    private void findOrigins() {
        BitSet earlier = new BitSet();
        for (Item item : found) {
            BitSet own = cluesIn(item);
            if (item instanceof SourceRevision source
                    && (source.authoredAt().isEmpty() || !own.stream().allMatch(earlier::get) || own.isEmpty())) {
                origins.add(source);
            }
            earlier.or(own);
        }
    }

    private long count(Item item, IntPredicate kind) {
        return cluesIn(item).stream().filter(kind).count();
    }

    private BitSet cluesIn(Item item) {
        BitSet own = text.mentions().termsOf(item.ordinal());
        own.and(clues);
        return own;
    }
}
