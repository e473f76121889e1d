package io.memoryledger.projections.recall;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.event.AuditEvent.ItemsErased;
import io.memoryledger.api.event.CaptureEvent.MemoryRetracted;
import io.memoryledger.api.event.CaptureEvent.MemoryReviewed;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;

class IndexEffectTest {
    @Test
    void aReviewAddsAnErasureRemovesAndAChangeOfStatusDoesNeither() {
        assertThat(IndexEffect.of(new MemoryReviewed("m", Verdict.APPROVE, Scope.WORKSPACE)))
                .isEqualTo(IndexEffect.ADDS);
        assertThat(IndexEffect.of(new ItemsErased(Items.NONE, null, List.of(), List.of(), List.of(), "")))
                .isEqualTo(IndexEffect.REMOVES);
        assertThat(IndexEffect.of(new MemoryRetracted("m", "s", null))).isEqualTo(IndexEffect.NONE);
    }
}
