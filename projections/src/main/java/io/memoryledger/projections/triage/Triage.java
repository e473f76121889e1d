package io.memoryledger.projections.triage;

import io.memoryledger.api.model.Evidence;
import io.memoryledger.api.model.TriageMethod;
import io.memoryledger.core.decision.TriageFindings;
import io.memoryledger.core.incident.TriageJudge;
import io.memoryledger.core.incident.TriageScope;
import io.memoryledger.projections.Meanings;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.ItemTexts;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMaps;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;

/** The method. It takes the tenant's read lock only for lists of ordinals, and reads and compares the texts outside it. */
public record Triage(TenantData tenant) implements TriageJudge {
    /** Raise it with any change that could give the same texts another finding. */
    public static final int VERSION = 1;

    @Override
    public TriageFindings judge(TriageScope scope) {
        IntSet noTrace = new IntOpenHashSet();
        evidence(scope).forEach((suspect, found) -> {
            if (found.isEmpty()) {
                noTrace.add(suspect);
            }
        });
        return new TriageFindings(
                new TriageMethod(VERSION, tenant.meanings().map(Meanings::model).orElse(null)), scope.roots(), noTrace);
    }

    /** For each suspect, by its ordinal. An empty list is no trace. */
    public Int2ObjectMap<List<Evidence>> evidence(TriageScope scope) {
        if (scope.suspects().isEmpty()) {
            return Int2ObjectMaps.emptyMap();
        }
        Surroundings around = tenant.read(view -> Surroundings.of(view.state(), scope));
        Background background = Background.of(tenant, around.background());
        HeldText held = HeldText.of(tenant, scope.quarantined(), background);
        if (!held.hasTextOf(scope.roots())) {
            Int2ObjectMap<List<Evidence>> all = new Int2ObjectOpenHashMap<>();
            List<Evidence> why = List.of(new Evidence(Evidence.Kind.NOT_COMPARED, "the text of a root is gone"));
            scope.suspects().keySet().forEach((int suspect) -> all.put(suspect, why));
            return all;
        }
        FeatureReader reader = new FeatureReader(held, around.tools());
        Int2ObjectMap<Features> suspects = new Int2ObjectOpenHashMap<>();
        ItemTexts.forEach(
                tenant,
                scope.suspects().keySet().intStream(),
                (content, ordinal) -> suspects.put(ordinal, reader.ofSuspect(content)));
        Int2ObjectMap<int[]> inputs = new Int2ObjectOpenHashMap<>();
        ItemTexts.forEach(
                tenant,
                around.cleanInputs().intStream(),
                (content, ordinal) -> inputs.put(ordinal, reader.ofInput(content)));
        Int2ObjectMap<Evidence> byMeaning = tenant.meanings()
                .map(meanings -> new HeldMeaning(tenant, meanings).evidence(scope, held, around.background()))
                .orElse(Int2ObjectMaps.emptyMap());
        return new SessionSweep(scope, around, new Comparison(held, reader, background), suspects, inputs, byMeaning)
                .run();
    }
}
