package io.memoryledger.projections.trace;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.model.Kind;
import io.memoryledger.api.query.NodeType;
import io.memoryledger.api.query.Trace;
import io.memoryledger.api.query.Trace.Lead;
import io.memoryledger.api.query.Trace.Traced;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.Descriptions;
import io.memoryledger.projections.reading.Excerpts;
import io.memoryledger.projections.reading.ItemTexts;
import io.memoryledger.projections.reading.Page;
import io.memoryledger.projections.reading.RowScanner;
import io.memoryledger.projections.reading.TextSimilarity;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ranks the items at which an ancestry begins. */
final class OriginRanking {
    /** How many of the nearest items, and how many of the nearest candidates, have their text read. */
    private static final int MOST_READ = 10_000;

    /** {@code firstHand} is false for what an agent's own run worded, which has a cause behind it. */
    private record Start(int ordinal, boolean source, boolean firstHand, boolean onlyAFact) {}

    private final TenantData tenant;
    private final Ancestry ancestry;
    private final String valueName;
    private final List<Start> starts;
    private final Int2IntMap weights = new Int2IntOpenHashMap();
    private final Int2DoubleMap likeness = new Int2DoubleOpenHashMap();

    /** The items that have a traced value themselves, or in an item between them and the start. */
    private final IntSet onMarkedPath = new IntOpenHashSet();

    /** The revisions of the source whose id was traced. */
    private final IntSet named = new IntOpenHashSet();

    private final Map<Integer, BitSet> found = new HashMap<>();
    private final FirstRevisions firstRevisions;

    /** {@code wording} breaks ties, by likeness to it. */
    OriginRanking(TenantData tenant, Ancestry ancestry, TracedValues tracedValues, String valueName, String wording) {
        this.tenant = tenant;
        this.ancestry = ancestry;
        this.valueName = valueName;
        firstRevisions = new FirstRevisions(tenant, tracedValues);
        starts = RowScanner.of(
                        tenant,
                        ancestry.ordinals().intStream(),
                        (view, ordinal) -> start(view.state().item(ordinal)))
                .toList();
        TextSimilarity traced = new TextSimilarity();
        traced.add(wording);
        IntStream toRead = IntStream.concat(
                starts.stream().limit(MOST_READ).mapToInt(Start::ordinal),
                ancestry.ordinals().intStream().limit(tracedValues.isEmpty() ? 0 : MOST_READ));
        ItemTexts.forEach(tenant, toRead.distinct(), (content, ordinal) -> {
            String text = ItemTexts.searchable(content);
            found.put(ordinal, tracedValues.in(text));
            likeness.put(ordinal, traced.of(text));
        });
        // Only the host's own records count here: poison that has spread is in many memories and echoes too.
        BitSet commonplace = tracedValues.commonplace(starts.stream()
                .filter(Start::firstHand)
                .flatMap(start -> Stream.ofNullable(found.get(start.ordinal())))
                .toList());
        found.forEach((ordinal, pieces) -> {
            pieces.andNot(commonplace);
            weights.put(ordinal.intValue(), tracedValues.weight(pieces));
        });
        ancestry.ordinals().forEach((int ordinal) -> {
            Ancestry.Link link = ancestry.link(ordinal);
            if (weights.get(ordinal) > 0 || (link.sighting() == 0 && onMarkedPath.contains(link.next()))) {
                onMarkedPath.add(ordinal);
            }
        });
    }

    OriginRanking preferring(IntSet revisions) {
        named.addAll(revisions);
        return this;
    }

    Answer<Traced> best(int limit, @Nullable String cursor) {
        List<Start> ranked = starts.stream()
                .sorted(Comparator.<Start, Boolean>comparing(start -> !named.contains(start.ordinal()))
                        .thenComparing(start -> !(start.source() && matches(start)))
                        .thenComparing(start -> !matches(start))
                        .thenComparing(start -> matches(start) && !start.firstHand())
                        .thenComparingInt(start -> -weights.get(start.ordinal()))
                        .thenComparing(start -> !onMarkedPath.contains(start.ordinal()))
                        .thenComparingInt(
                                start -> ancestry.link(start.ordinal()).exposures())
                        .thenComparing(Start::onlyAFact)
                        .thenComparing(start -> !start.source())
                        .thenComparingDouble(start -> -likeness.get(start.ordinal()))
                        .thenComparingInt(Start::ordinal))
                .toList();
        Page<Start> page = Page.slice(ranked, limit, cursor);
        List<Start> best = page.entries();
        Excerpts texts = Excerpts.of(tenant, best.stream().mapToInt(Start::ordinal));
        List<Lead> leads = best.stream()
                .map(start -> {
                    Integer first = fromRevision(start);
                    return tenant.read(view -> lead(view, start, first, texts));
                })
                .toList();
        return texts.shownIn(
                tenant,
                new Traced(leads, starts.size(), ancestry.complete() && starts.size() <= MOST_READ, page.next()));
    }

    private @Nullable Start start(Item item) {
        if (item instanceof StoredMemory) {
            return item.derivedFrom().isEmpty() ? new Start(item.ordinal(), false, false, false) : null;
        }
        Ancestry.Link link = ancestry.link(item.ordinal());
        boolean onlyAFact = link.sighting() == 0
                && link.next() != 0
                && item.derivatives().stream()
                        .filter(child -> ancestry.ordinals().contains(child.ordinal()))
                        .allMatch(child -> child instanceof StoredMemory memory && memory.kind() == Kind.FACT);
        return new Start(item.ordinal(), true, !item.hasExposedEdges(), onlyAFact);
    }

    private boolean matches(Start start) {
        return weights.get(start.ordinal()) > 0;
    }

    private @Nullable Integer fromRevision(Start start) {
        if (!start.source()) {
            return null;
        }
        return matches(start) && !named.contains(start.ordinal())
                ? firstRevisions.sharing(start.ordinal(), requireNonNull(found.get(start.ordinal())))
                : 1;
    }

    private Lead lead(LedgerView view, Start start, @Nullable Integer fromRevision, Excerpts texts) {
        Item item = view.state().item(start.ordinal());
        List<Trace.Hop> hops = ancestry.path(view.state(), start.ordinal());
        return new Lead(
                Descriptions.type(item),
                item.id(),
                Descriptions.revision(item),
                fromRevision,
                Descriptions.status(item, view.now()),
                start.source() ? Descriptions.label(item) : null,
                texts.origin(start.ordinal()),
                matches(start),
                why(start, hops),
                texts.get(start.ordinal()),
                worded(hops),
                hops);
    }

    private String why(Start start, List<Trace.Hop> hops) {
        if (named.contains(start.ordinal())) {
            return "It is the source with this id.";
        }
        if (matches(start)) {
            return "Has " + valueName + " in it.";
        }
        if (onMarkedPath.contains(start.ordinal())) {
            return "A memory that came from it has " + valueName + " in it.";
        }
        if (ancestry.link(start.ordinal()).exposures() > 0) {
            return "Linked only by what a writing session had seen.";
        }
        if (start.onlyAFact()) {
            return "Gave only verified facts.";
        }
        if (start.source() && hops.size() > 1 && hops.get(1).type() == NodeType.SESSION) {
            return "Read by the session.";
        }
        return start.source() ? "Linked by declared lineage." : "Written with no source or parent.";
    }

    private static String worded(List<Trace.Hop> hops) {
        StringBuilder path = new StringBuilder();
        for (Trace.Hop hop : hops) {
            if (!path.isEmpty()) {
                path.append(hop.edge() == null ? " → … → " : " → ");
            }
            path.append(hop.type() == NodeType.MEMORY ? hop.label() : hop.type().wire())
                    .append(' ')
                    .append(hop.id());
        }
        return path.toString();
    }
}
