package io.memoryledger.projections.trace;

import io.memoryledger.api.event.Revision;
import io.memoryledger.core.state.Source;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.ItemTexts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds where a traced value first appears in a source. A session may have read only a later revision that kept it. */
final class FirstRevisions {
    private final TenantData tenant;
    private final TracedValues tracedValues;

    /** For each source, the values in each revision that has been read so far, from the first on. */
    private final Map<String, List<BitSet>> read = new HashMap<>();

    FirstRevisions(TenantData tenant, TracedValues tracedValues) {
        this.tenant = tenant;
        this.tracedValues = tracedValues;
    }

    /** The number of the first revision of this one's source that has any of these values. */
    int sharing(int ordinal, BitSet values) {
        Revision revision = tenant.read(view -> ((SourceRevision) view.state().item(ordinal)).ref());
        List<BitSet> earlier = read.computeIfAbsent(revision.source(), source -> new ArrayList<>());
        int[] unread = tenant.read(view -> {
            Source source = Lookup.source(view.state(), revision.source());
            return IntStream.range(earlier.size() + 1, revision.revision())
                    .map(number -> source.revision(number).ordinal())
                    .toArray();
        });
        Map<Integer, BitSet> found = new HashMap<>();
        ItemTexts.forEach(
                tenant,
                IntStream.of(unread),
                (content, each) -> found.put(each, tracedValues.in(ItemTexts.searchable(content))));
        // What was made of an erased revision may live on, and nothing says that it was clean.
        IntStream.of(unread).forEach(each -> earlier.add(found.getOrDefault(each, values)));
        return IntStream.range(1, revision.revision())
                .filter(number -> earlier.get(number - 1).intersects(values))
                .findFirst()
                .orElse(revision.revision());
    }
}
