package io.memoryledger.core.decision;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.core.grounding.ProposedText;
import io.memoryledger.core.quotes.QuoteSearch;
import io.memoryledger.core.signs.SignSearch;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What was looked up for a command before it reached the aggregate, so that searching never holds up the tenant.
 *
 * @param carriers the ordinals of the items that carry a retest's marker
 * @param scanned how many items were searched for that marker
 * @param text what was found of an action's values in its session
 * @param triage what was found of an incident's suspects
 * @param quotes an erasure's search so far
 * @param signs which items show an incident's signs
 */
public record SearchResults(
        Map<SearchRequest, List<String>> proposals,
        IntSet carriers,
        int scanned,
        Optional<ProposedText> text,
        Optional<TriageFindings> triage,
        Optional<QuoteSearch> quotes,
        Optional<SignSearch> signs) {
    public static final SearchResults NONE = new SearchResults(Map.of(), IntSet.of(), 0);

    public SearchResults(Map<SearchRequest, List<String>> proposals, IntSet carriers, int scanned) {
        this(proposals, carriers, scanned, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
    }

    public static SearchResults ofGate(Optional<ProposedText> text) {
        return new SearchResults(Map.of(), IntSet.of(), 0, text, Optional.empty(), Optional.empty(), Optional.empty());
    }

    public static SearchResults ofTriage(Optional<TriageFindings> findings) {
        return new SearchResults(
                Map.of(), IntSet.of(), 0, Optional.empty(), findings, Optional.empty(), Optional.empty());
    }

    public static SearchResults ofErasure(QuoteSearch quotes) {
        return new SearchResults(
                Map.of(), IntSet.of(), 0, Optional.empty(), Optional.empty(), Optional.of(quotes), Optional.empty());
    }

    public SearchResults with(SignSearch found, Optional<TriageFindings> ofUnlinkedWrites) {
        return new SearchResults(proposals, carriers, scanned, text, ofUnlinkedWrites, quotes, Optional.of(found));
    }

    public List<String> proposalsFor(SearchRequest request) {
        List<String> ids = proposals.get(request);
        if (ids == null) {
            throw RefusalCode.UNAVAILABLE.because(
                    "the ledger changed while this call was being prepared; send it again");
        }
        return ids;
    }
}
