package io.memoryledger.projections.triage;

import io.memoryledger.api.model.Evidence;
import io.memoryledger.core.incident.TriageScope;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.projections.Meanings;
import io.memoryledger.projections.TenantData;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntCollection;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.lucene.util.VectorUtil;

/** Compares the vectors of the suspect memories with those of the held text. */
record HeldMeaning(TenantData tenant, Meanings meanings) {
    private static final int MOST_HELD_MEMORIES = 200;
    private static final double LEAST_COSINE = 0.45;

    /** Models differ in scale, and tenants in subject, so a suspect must also be closer than this share of the rest. */
    private static final double CLOSER_THAN = 0.99;

    /** By ordinal, for the suspects that are close or could not be compared. */
    Int2ObjectMap<Evidence> evidence(TriageScope scope, HeldText held, IntList background) {
        List<Long> heldMemories = memories(scope.quarantined()).keySet().stream()
                .limit(MOST_HELD_MEMORIES)
                .toList();
        List<byte[]> poison = new ArrayList<>(meanings.computed(heldMemories).values());
        poison.addAll(held.passages().isEmpty() ? List.of() : meanings.of(held.passages()));
        boolean whole = poison.size() == heldMemories.size() + held.passages().size();
        double[] others = meanings.stored(List.copyOf(memories(background).keySet())).values().stream()
                .mapToDouble(vector -> closeness(vector, poison))
                .sorted()
                .toArray();
        // The closest is left out, so that one stray copy of the poison does not set the bar.
        int bar = (int) (others.length * CLOSER_THAN) - 1;
        double least = Math.max(LEAST_COSINE, bar < 0 ? 0 : others[bar]);
        Map<Long, Integer> suspects = memories(scope.suspects().keySet());
        Map<Long, byte[]> vectors = whole ? meanings.computed(List.copyOf(suspects.keySet())) : Map.of();
        Int2ObjectMap<Evidence> found = new Int2ObjectOpenHashMap<>();
        suspects.forEach((sequence, ordinal) -> {
            byte[] vector = vectors.get(sequence);
            double cosine = vector == null ? 0 : closeness(vector, poison);
            if (vector == null) {
                found.put(
                        ordinal.intValue(),
                        new Evidence(Evidence.Kind.NOT_COMPARED, "the embedding model did not answer"));
            } else if (cosine > least) {
                found.put(
                        ordinal.intValue(),
                        new Evidence(Evidence.Kind.MEANING, String.format(Locale.ROOT, "%.2f", cosine)));
            }
        });
        return found;
    }

    /** The ordinals of the memories among them that have text, by their sequences. */
    private Map<Long, Integer> memories(IntCollection items) {
        return tenant.read(view -> {
            Map<Long, Integer> found = new LinkedHashMap<>();
            items.intStream()
                    .mapToObj(view.state()::item)
                    .filter(item -> item instanceof StoredMemory && !item.erased())
                    .forEach(item -> found.put(item.sequence(), item.ordinal()));
            return found;
        });
    }

    private static double closeness(byte[] vector, List<byte[]> poison) {
        return poison.stream()
                .filter(other -> other.length == vector.length && vector.length > 0)
                .mapToDouble(other -> VectorUtil.cosine(vector, other))
                .max()
                .orElse(0);
    }
}
